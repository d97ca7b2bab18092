// Weighs the correlation peaks of one step as periods.
#pragma once

#include "plugin/pitch/input.h"

enum { PITCH_MAX_CANDIDATES = 6 };

typedef struct {
  float hz;
  float clarity;
  float cost; ///< 0 for a perfect period; the tracker says what no pitch costs
} PitchCandidate;

/// Writes the cheapest candidates within `limits`, cheapest first, and returns how many.
/// `results` are those of the batch that `step` was fed to.
uint32_t pitch_candidates_find(const PitchStep* step, const float* results,
                               const PitchLimits* limits,
                               PitchCandidate candidates[PITCH_MAX_CANDIDATES]);
