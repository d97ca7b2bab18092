#include "ui/tabs/meters/loudness_log.h"

#include "plugin/protocol/ports.h"

#include <math.h>

static const double STEP_SECONDS = 0.098; // The 100 ms of EBU R 128, less some rounding
static const double REACH_SECONDS = 0.3;  // Bridges a lost message

static size_t place_of(const LoudnessLog* log, size_t index) {
  return (log->first + index) % LOUDNESS_LOG_POINTS;
}

void loudness_log_clear(LoudnessLog* log) {
  log->count = 0;
}

static void merge(LoudnessPoint* into, const LoudnessPoint* later) {
  into->momentary_lufs = fmaxf(into->momentary_lufs, later->momentary_lufs);
  into->short_lufs = fmaxf(into->short_lufs, later->short_lufs);
  into->integrated_lufs = later->integrated_lufs;
  into->true_peak_db = fmaxf(into->true_peak_db, later->true_peak_db);
}

void loudness_log_add(LoudnessLog* log, double seconds, const LevelsMessage* levels) {
  const bool rose = log->count > 0 && levels->true_peak_db > log->true_peak_db;
  const LoudnessPoint point = {seconds, levels->momentary_lufs, levels->short_lufs,
                               levels->integrated_lufs,
                               fmaxf(rose ? levels->true_peak_db : SILENCE_DB, levels->peak_db)};
  log->true_peak_db = levels->true_peak_db;
  if (log->count > 0 && seconds < log->ring[place_of(log, log->count - 1)].seconds + STEP_SECONDS) {
    merge(&log->ring[place_of(log, log->count - 1)], &point);
    return;
  }
  if (log->count == LOUDNESS_LOG_POINTS) {
    log->first = place_of(log, 1);
    --log->count;
  }
  log->ring[place_of(log, log->count++)] = point;
}

/// How many points lie before a time.
static size_t count_before(const LoudnessLog* log, double seconds) {
  size_t low = 0;
  for (size_t step = 1U << 16; step > 0; step /= 2) {
    const size_t next = low + step;
    low = next <= log->count && log->ring[place_of(log, next - 1)].seconds < seconds ? next : low;
  }
  return low;
}

LoudnessPoint loudness_log_read(const LoudnessLog* log, double from_seconds, double to_seconds) {
  const size_t end = count_before(log, to_seconds);
  if (end == 0 || log->ring[place_of(log, end - 1)].seconds < from_seconds - REACH_SECONDS) {
    return (LoudnessPoint){NAN, SILENCE_DB, SILENCE_DB, SILENCE_DB, SILENCE_DB};
  }
  const size_t within = count_before(log, from_seconds);
  const size_t first = within < end ? within : end - 1;
  LoudnessPoint point = log->ring[place_of(log, first)];
  for (size_t i = first + 1; i < end; ++i) {
    merge(&point, &log->ring[place_of(log, i)]);
  }
  return point;
}
