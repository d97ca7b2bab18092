// Loudness over time, for the graph.
#pragma once

#include "plugin/protocol/messages.h"

typedef struct {
  double seconds; ///< Of the picture
  float momentary_lufs, short_lufs, integrated_lufs;
  float true_peak_db; ///< At least this: the largest sample, or a new highest true peak
} LoudnessPoint;

/// At ten a second, an hour and a little. Past it, the oldest go.
enum { LOUDNESS_LOG_POINTS = 40000 };

/// All zeros is an empty log.
typedef struct {
  size_t first, count;
  float true_peak_db; ///< As last told
  LoudnessPoint ring[LOUDNESS_LOG_POINTS];
} LoudnessLog;

void loudness_log_clear(LoudnessLog* log);

/// `seconds` never falls.
void loudness_log_add(LoudnessLog* log, double seconds, const LevelsMessage* levels);

/// The loudest of each reading between two times, or else the point just before them. Its `seconds`
/// is NaN where nothing was logged.
LoudnessPoint loudness_log_read(const LoudnessLog* log, double from_seconds, double to_seconds);
