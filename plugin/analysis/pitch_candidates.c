#include "plugin/analysis/pitch_candidates.h"

static float clamped(float value) {
  return value < 0 ? 0 : value > 1 ? 1 : value;
}

static float refined_lag(const LagPeaks* found, uint32_t index) {
  float weighted = found->peaks[index].lag;
  float weight = 1;
  for (uint32_t i = index + 1; i < (uint32_t)found->count; ++i) {
    const float period = weighted / weight;
    const float multiple = roundf(found->peaks[i].lag / period);
    if (fabsf(found->peaks[i].lag - multiple * period) < 0.3F &&
        found->peaks[i].height > 0.8F * found->peaks[index].height) {
      weighted += multiple * found->peaks[i].lag;
      weight += multiple * multiple;
    }
  }
  return weighted / weight;
}

uint32_t pitch_candidates_find(const PitchStep* step, const float* results,
                               const PitchLimits* limits,
                               PitchCandidate candidates[PITCH_MAX_CANDIDATES]) {
  uint32_t count = 0;
  float best_shorter = 2;
  for (int b = 0; b < PITCH_BAND_COUNT; ++b) {
    if (step->results[b] == PITCH_NO_RESULT) {
      continue;
    }
    const LagPeaks* const found = (const LagPeaks*)&results[step->results[b]];
    const float rate = (float)PITCH_RATE / (float)PITCH_BANDS[b].decimation;
    for (uint32_t i = 0; i < (uint32_t)found->count; ++i) {
      const float clarity = clamped(found->peaks[i].height);
      const float d = 1 - clarity;
      const float cost = d + 0.4F * clamped(1 - (best_shorter - d) / (0.1F + 0.3F * d));
      best_shorter = fminf(best_shorter, d);
      if (count == PITCH_MAX_CANDIDATES && cost >= candidates[count - 1].cost) {
        continue;
      }
      const float hz = rate / refined_lag(found, i);
      if (hz < limits->min_hz || hz > limits->max_hz) {
        continue;
      }
      count += count < PITCH_MAX_CANDIDATES;
      uint32_t at = count - 1;
      for (; at && candidates[at - 1].cost > cost; --at) {
        candidates[at] = candidates[at - 1];
      }
      candidates[at] = (PitchCandidate){hz, clarity, cost};
    }
  }
  return count;
}
