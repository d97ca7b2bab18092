#include "plugin/pitch/evidence.h"

#include <string.h>

void pitch_evidence_update(PitchEvidence* evidence, const PitchStep* step, const float* results) {
  for (int index = 0; index < PITCH_BAND_COUNT; ++index) {
    BandEvidence* const band = &evidence->bands[index];
    if (step->results[index] == PITCH_NO_RESULT) {
      band->share = 0;
    } else if (step->results[index] != PITCH_SAME_RESULT) {
      const Periods* const found = (const Periods*)&results[step->results[index]];
      band->index = step->index;
      band->share = unit_clamp(found->energy / (step->energy[index] + 1e-30F));
      band->found.count = found->count;
      memcpy(band->found.peaks, found->peaks, (size_t)found->count * sizeof *found->peaks);
    }
  }
  if (step->spectrum == PITCH_NO_RESULT) {
    evidence->history.count = 0;
    evidence->held = (HeldNote){0};
    evidence->hum = (Hum){0};
  } else if (step->spectrum != PITCH_SAME_RESULT) {
    Partials partials;
    partials_find(&evidence->history, &results[step->spectrum], &partials);
    held_note_update(&evidence->held, &partials);
    hum_update(&evidence->hum, &partials);
  }
}
