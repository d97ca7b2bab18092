#include "plugin/protocol/log_axis.h"

#include "plugin/protocol/column.h"

/// Nearer to half the rate, the widest point would take in a sine's mirror image.
#define HIGHEST_SHARE_OF_RATE 0.47

LogAxis log_axis_make(uint32_t per_octave, double sample_rate) {
  LogAxis axis = {(uint16_t)per_octave, (uint16_t)(LOG_AXIS_OCTAVES * per_octave)};
  const double fitting = floor(log_axis_point(axis, HIGHEST_SHARE_OF_RATE * sample_rate)) + 1;
  axis.count = (uint16_t)fmin(axis.count, fitting);
  return axis;
}

LogAxis log_axis_of_resolution(uint32_t resolution, double sample_rate) {
  const uint32_t needed = resolution * 3 / 2;
  return log_axis_make(needed > LOG_AXIS_LEAST_PER_OCTAVE ? needed : LOG_AXIS_LEAST_PER_OCTAVE,
                       sample_rate);
}

bool log_axis_is_valid(LogAxis axis) {
  return axis.count > 0 && axis.per_octave <= LOG_AXIS_MOST_PER_OCTAVE &&
         axis.count <= LOG_AXIS_OCTAVES * axis.per_octave;
}

float coarse_level_db(CoarseLevel level) {
  return COLUMN_FLOOR_DB + (float)level * COLUMN_STEP_DB;
}
