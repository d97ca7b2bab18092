// Constant-Q spectra from the formula for a Hann taper, for tests of the Spectrum tab.
#pragma once

#include "plugin/dsp/curve.h"

/// At the default resolution, with every point at one level.
Curve spectrum_level(double level_db);

/// Adds a steady sine's power, with its side lobes.
void spectrum_add_sine(Curve* curve, double hz, double level_db);

/// As an equaliser's bell, which is `octaves` wide at half its gain.
void spectrum_boost(Curve* curve, double hz, double gain_db, double octaves);
