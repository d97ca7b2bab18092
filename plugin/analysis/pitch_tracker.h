// The second half of pitch tracking: chooses a path through each step's candidates.
#pragma once

#include "plugin/analysis/pitch_candidates.h"

/// Steps that a choice waits for later evidence.
enum { PITCH_LAG_STEPS = 2 };

typedef struct {
  int64_t index; ///< Its time, in PITCH_STEP
  float hz;      ///< 0 for none
  float clarity;
} PitchEstimate;

/// The cheapest way to arrive at one candidate, or at "no pitch".
typedef struct {
  float cost;
  float octave;
  PitchEstimate trail[PITCH_LAG_STEPS + 1]; ///< Newest first
} PitchPath;

/// All zeros is a tracker that has heard nothing.
typedef struct {
  uint32_t steps_seen; ///< Up to PITCH_LAG_STEPS + 1
  uint32_t path_count;
  PitchPath paths[PITCH_MAX_CANDIDATES + 1];
  float loudest_db; ///< Above SILENCE_DB
} PitchTracker;

/// Takes the next step. True if that settles an earlier one, which is then in `estimate`.
bool pitch_tracker_step(PitchTracker* tracker, const PitchStep* step, const float* results,
                        const PitchLimits* limits, PitchEstimate* estimate);
