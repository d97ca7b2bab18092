// What the tracker keeps of the jobs' results, since some serve several steps.
#pragma once

#include "plugin/pitch/held_note.h"
#include "plugin/pitch/hum.h"
#include "plugin/pitch/input.h"

typedef struct {
  int64_t index; ///< The step that was correlated
  float share;   ///< Of the energy, which the band's filter let through; 0 if there is no result
  Periods found;
} BandEvidence;

/// All zeros is silence.
typedef struct {
  BandEvidence bands[PITCH_BAND_COUNT];
  HeldNote held;
  Hum hum;
  PartialHistory history;
} PitchEvidence;

/// `results` are those of the batch that `step` was fed to.
void pitch_evidence_update(PitchEvidence* evidence, const PitchStep* step, const float* results);
