#include "plugin/dsp/long_average.h"

#include <string.h>

/// A taper may end a quarter of its length before its position.
static const double RING_SECONDS = 1.25 * CONSTANT_Q_LONGEST_SECONDS;

void long_average_add(LongAverage* average, const Curve* curve, double seconds, float level_db) {
  if (!curve_axis_equal(&average->axis, &curve->axis)) {
    memset(average, 0, sizeof *average);
    average->axis = curve->axis;
  }
  if (level_db > LONG_AVERAGE_GATE_DB) {
    average->sound_seconds += seconds;
    average->ringing_seconds = RING_SECONDS;
  } else if (average->ringing_seconds > 0) {
    average->ringing_seconds -= seconds;
  } else {
    return;
  }
  for (uint32_t i = 0; i < curve->axis.count; ++i) {
    average->energy[i] += curve->power[i] * seconds;
  }
}

void long_average_read(const LongAverage* average, Curve* curve) {
  curve->axis = average->sound_seconds > 0 ? average->axis : (CurveAxis){0};
  for (uint32_t i = 0; i < curve->axis.count; ++i) {
    curve->power[i] = (float)(average->energy[i] / average->sound_seconds);
  }
}
