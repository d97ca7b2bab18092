// Turns the plugin's positions, which start again at each activation, into seconds that only grow.
#pragma once

#include <stdint.h>

/// How far back the window remembers.
enum { HISTORY_SECONDS = 62 };

/// All zeros is an empty timeline.
typedef struct {
  double sample_rate;    ///< 0 until the first column
  double origin_seconds; ///< The time of position 0
  double newest_seconds;
  int64_t column_position, pitch_position; ///< The newest of each since the last restart
  uint32_t fft_size;
} Timeline;

/// Each takes the newest message of its kind and returns its time. Pitch messages name no sample
/// rate, so they need a column first.
double timeline_place_column(Timeline* timeline, int64_t position, double sample_rate,
                             uint32_t fft_size);
double timeline_place_pitch(Timeline* timeline, int64_t position);

/// The time of a position since the last restart.
double timeline_seconds(const Timeline* timeline, int64_t position);
