// The mean power of all the sound so far, with silence left out. All are [thread-safe].
#pragma once

#include "plugin/dsp/curve.h"

/// Quieter input is silence: the absolute gate of EBU R 128, which dither and hiss stay under.
#define LONG_AVERAGE_GATE_DB (-70.0F)

/// All zeros is an empty one.
typedef struct {
  CurveAxis axis;
  double sound_seconds;
  double ringing_seconds; ///< How much longer the low points can hold the last sound
  double energy[CURVE_MAX_POINTS];
} LongAverage;

/// Adds a spectrum that stands for `seconds`, in which the input's RMS level was `level_db`. The
/// spectrum cannot tell that, since its low points ring on. A new axis starts afresh.
void long_average_add(LongAverage* average, const Curve* curve, double seconds, float level_db);

/// The curve has no points until there has been sound.
void long_average_read(const LongAverage* average, Curve* curve);
