// The second half of pitch tracking: chooses a path through each step's candidates.
#pragma once

#include "plugin/pitch/candidates.h"

enum {
  PITCH_LAG_STEPS = 2,     ///< A choice waits this long for later evidence
  PITCH_LOW_LAG_STEPS = 6, ///< A low note waits for the frame whose middle is at its time
};

typedef struct {
  int64_t index;      ///< Its time, in PITCH_STEP
  int64_t settled_at; ///< The step after which it could be taken
  float hz;           ///< 0 for none
  float clarity;
} PitchEstimate;

/// What a path chose in one step.
typedef struct {
  float hz; ///< 0 for none
  float clarity;
  uint32_t age_steps; ///< How long before that step it was measured
} PitchChoice;

/// The cheapest way to arrive at one candidate, or at "no pitch".
typedef struct {
  float cost;
  float octave;       ///< log2 of its pitch
  float note_peak_db; ///< The highest level since its note began
  HumWatch hum;
  PitchChoice trail[PITCH_LOW_LAG_STEPS + 1]; ///< Newest first
} PitchPath;

typedef struct {
  int64_t newest_index;
  uint32_t waiting; ///< Steps whose estimates have not been taken
  uint32_t best;    ///< The cheapest path
  uint32_t path_count;
  PitchPath paths[PITCH_MAX_CANDIDATES + 1]; ///< "No pitch" comes first
  float loudest_db;                          ///< A peak that falls slowly: the performer's level
  float recent_db;                           ///< One that falls fast: the note's
  float register_octave;                     ///< The mean pitch of what was loud and clear
  float register_trust;                      ///< 0 to 1
  PitchEvidence evidence;
} PitchTracker;

void pitch_tracker_reset(PitchTracker* tracker);

/// Takes the next step. Call pitch_tracker_take() until it fails before the step after.
void pitch_tracker_step(PitchTracker* tracker, const PitchStep* step, const float* results,
                        const PitchLimits* limits);

/// Gives the next estimate, if it is settled. There is one for each step, in order.
bool pitch_tracker_take(PitchTracker* tracker, PitchEstimate* estimate);
