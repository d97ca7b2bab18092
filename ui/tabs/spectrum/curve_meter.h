// The live, long-average and peak curves of one signal.
#pragma once

#include "plugin/dsp/long_average.h"

/// All zeros is an empty one.
typedef struct {
  Curve live;
  Curve peak; ///< The highest since the restart
  LongAverage average;
} CurveMeter;

/// Raises the peak curve to `newest`, which stands for `seconds`, and moves the live curve toward
/// it as a mean of power with the time constant `response_seconds`. A new axis starts both afresh.
void curve_meter_follow(CurveMeter* meter, const Curve* newest, double seconds,
                        double response_seconds);

/// Empties the long average and the peak curve.
void curve_meter_restart(CurveMeter* meter);
