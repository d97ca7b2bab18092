// Weighs the correlation peaks of one step, and the held note, as its pitch.
#pragma once

#include "plugin/pitch/evidence.h"

enum { PITCH_MAX_CANDIDATES = 6 };

typedef struct {
  float hz;
  float clarity;
  float cost;         ///< 0 for a perfect period; the tracker says what no pitch costs
  uint32_t age_steps; ///< How long before the step lies the middle of the frame that measured it
} PitchCandidate;

/// Writes the cheapest candidates within `limits`, cheapest first, and returns how many.
/// `power` is the step's level, as a power.
uint32_t pitch_candidates_find(const PitchEvidence* evidence, const PitchStep* step, float power,
                               const PitchLimits* limits,
                               PitchCandidate candidates[PITCH_MAX_CANDIDATES]);
