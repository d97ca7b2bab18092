// A piano keyboard along a frequency axis.
#pragma once

#include "ui/draw/axis.h"
#include "ui/draw/paint.h"

#include <limits.h>

enum { KEYBOARD_WIDTH = 34, NO_NOTE = INT_MIN };

/// The rows of `area` between two notes, which may have fractions.
Rect keyboard_lane(Rect area, const Axis* frequency, double tuning_hz, double low_note,
                   double high_note);

/// `lit_note` is a MIDI note or NO_NOTE.
void keyboard_draw(const Painter* painter, Rect area, const Axis* frequency, double tuning_hz,
                   int lit_note);
