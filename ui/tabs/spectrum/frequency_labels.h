// A frequency as the Spectrum tab writes it.
#pragma once

#include "ui/draw/labels.h"

/// To `digits` significant figures: "61.3 Hz", "1.25 kHz".
Label label_frequency(double hz, int digits);

/// The nearest note and the offset from it: "B1 −12¢".
Label label_note_and_cents(double hz, double tuning_hz);
