#include "ui/model/timeline.h"

#include "plugin/protocol/ports.h"

#include <math.h>
#include <stdbool.h>

static const double RESTART_GAP_SECONDS = 0.1; // Shows where the host stopped and started

double timeline_seconds(const Timeline* timeline, int64_t position) {
  return timeline->origin_seconds + (double)position / timeline->sample_rate;
}

static void anchor(Timeline* timeline, int64_t position, double seconds) {
  timeline->origin_seconds = seconds - (double)position / timeline->sample_rate;
}

/// Whichever kind of message shows the restart first, the other must not count it again.
static void restart(Timeline* timeline, int64_t position) {
  anchor(timeline, position, timeline->newest_seconds + RESTART_GAP_SECONDS);
  timeline->column_position = 0;
  timeline->pitch_position = 0;
}

/// A leap that empties the history is shortened, which keeps times small enough to be exact.
static double place(Timeline* timeline, int64_t position) {
  const double farthest = timeline->newest_seconds + 2 * HISTORY_SECONDS;
  if (timeline_seconds(timeline, position) > farthest) {
    anchor(timeline, position, farthest);
  }
  const double seconds = timeline_seconds(timeline, position);
  timeline->newest_seconds = fmax(timeline->newest_seconds, seconds);
  return seconds;
}

double timeline_place_column(Timeline* timeline, int64_t position, double sample_rate,
                             uint32_t fft_size) {
  // After a change to longer frames, the next one's middle may lie a little earlier.
  const int64_t leeway = fft_size == timeline->fft_size ? 0 : MAX_FFT_SIZE;
  const bool restarted =
      sample_rate != timeline->sample_rate || position + leeway < timeline->column_position;
  timeline->sample_rate = sample_rate;
  timeline->fft_size = fft_size;
  if (restarted) {
    restart(timeline, position);
  }
  timeline->column_position = position;
  return place(timeline, position);
}

double timeline_place_pitch(Timeline* timeline, int64_t position) {
  if (position < timeline->pitch_position) {
    restart(timeline, position);
  }
  timeline->pitch_position = position;
  return place(timeline, position);
}
