// The second half of pitch tracking: chooses a path through each step's candidates.
#pragma once

#include "plugin/pitch/candidates.h"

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
  float octave;        ///< log2 of its pitch
  float note_peak_db;  ///< The highest level since its note began
  int mains_steps;     ///< How long it has stayed at a mains frequency
  float mains_peak_db; ///< The highest level in that time
  float mains_clarity; ///< And the highest clarity, which ripples with the phase
  PitchEstimate trail[PITCH_LAG_STEPS + 1]; ///< Newest first
} PitchPath;

typedef struct {
  uint32_t steps_seen; ///< Up to PITCH_LAG_STEPS + 1
  uint32_t path_count;
  PitchPath paths[PITCH_MAX_CANDIDATES + 1]; ///< "No pitch" comes first
  float loudest_db;                          ///< A peak that falls slowly: the performer's level
  float recent_db;                           ///< One that falls fast: the note's
  float register_octave;                     ///< The mean pitch of what was loud and clear
  float register_trust;                      ///< 0 to 1
} PitchTracker;

void pitch_tracker_reset(PitchTracker* tracker);

/// Takes the next step. True if that settles an earlier one, which is then in `estimate`.
bool pitch_tracker_step(PitchTracker* tracker, const PitchStep* step, const float* results,
                        const PitchLimits* limits, PitchEstimate* estimate);
