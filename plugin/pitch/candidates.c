#include "plugin/pitch/candidates.h"

/// Every multiple of a period is a period too. It must repeat better than all shorter lags by a
/// margin, or it costs up to this much, which is more than no pitch does.
#define MULTIPLE_COST 0.8F
/// The margin: a fundamental 17 dB under the rest earns it. Noise makes heights less sure.
#define MULTIPLE_MARGIN 0.04F
#define MULTIPLE_MARGIN_IN_NOISE 0.2F

/// Narrow noise, such as a breath or an "s", repeats for a few cycles and then no more. Periods
/// under RINGING_LAG pay for what their height has lost by LASTING_LAG (2.5 ms).
#define RINGING_COST 0.6F
#define RINGING_LAG 25.0F
#define LASTING_LAG 40.0F

/// This much of what a band has cut off counts as not repeating, or hum under a high note would
/// look clear. A band that keeps less than the second share of the energy holds only leakage.
#define CUT_OFF_MISS 0.3F
#define LEAST_SHARE 0.01F

/// For each octave under this. Frames hold few such periods, so chance and rumble find peaks.
#define LOW_PITCH_HZ 100.0F
#define LOW_PITCH_COST 0.06F

/// Less smooth sound lies above 5.3 kHz, where the first peak would be a period's second.
#define LEAST_SMOOTHNESS (-0.5F)

/// A peak within this many samples of a period's multiple, and of about its height, is one.
#define MULTIPLE_TOLERANCE 0.3F
#define MULTIPLE_HEIGHT 0.8F

typedef struct {
  const PitchLimits* limits;
  float least_miss; ///< Among the lags so far; a miss is 1 - clarity
  uint32_t count;
  PitchCandidate* candidates;
} Search;

static float unit_clamp(float value) {
  return value < 0 ? 0 : value > 1 ? 1 : value;
}

/// Fits a period to its multiples, which place a short one many times more closely.
static float refined_lag(const Periods* found, uint32_t index) {
  float weighted_lags = found->peaks[index].lag;
  float weight = 1;
  float period = weighted_lags;
  for (uint32_t i = index + 1; i < (uint32_t)found->count; ++i) {
    const float lag = found->peaks[i].lag;
    const float multiple = (float)(int)(lag / period + 0.5F);
    if (fabsf(lag - multiple * period) < MULTIPLE_TOLERANCE &&
        found->peaks[i].height > MULTIPLE_HEIGHT * found->peaks[index].height) {
      weighted_lags += multiple * lag;
      weight += multiple * multiple;
      period = weighted_lags / weight;
    }
  }
  return period;
}

/// How far the back end's polynomial falls short of a peak midway between two lags. It is 0.07
/// for a sine at 5 kHz and nothing below 2 kHz.
static float interpolation_loss(float smoothness) {
  const float sharpness = (2 - 2 * smoothness) * (2 - 2 * smoothness);
  return 5.0F / 4096 * sharpness * sharpness;
}

static float lasting_height(const Periods* found) {
  float height = LOWEST_PEAK;
  for (uint32_t i = 0; i < (uint32_t)found->count; ++i) {
    if (found->peaks[i].lag >= LASTING_LAG && found->peaks[i].height > height) {
      height = found->peaks[i].height;
    }
  }
  return height;
}

static bool is_worth_keeping(const Search* search, float cost) {
  return search->count < PITCH_MAX_CANDIDATES || cost < search->candidates[search->count - 1].cost;
}

static void keep(Search* search, PitchCandidate candidate) {
  // A pitch right on a limit is measured to either side of it.
  if (candidate.hz < search->limits->min_hz * 0.9995F ||
      candidate.hz > search->limits->max_hz * 1.0005F) {
    return;
  }
  search->count += search->count < PITCH_MAX_CANDIDATES;
  uint32_t at = search->count - 1;
  for (; at && search->candidates[at - 1].cost > candidate.cost; --at) {
    search->candidates[at] = search->candidates[at - 1];
  }
  search->candidates[at] = candidate;
}

static void search_band(Search* search, const PitchStep* step, int band, const Periods* found) {
  const float rate = pitch_band_rate(&PITCH_BANDS[band]);
  const float share = unit_clamp(found->energy / (step->energy[band] + 1e-30F));
  const float scale = 1 - CUT_OFF_MISS * (1 - share);
  const float midway_loss = band ? 0 : interpolation_loss(step->smoothness);
  const float lasting = band ? 1 : lasting_height(found);

  for (uint32_t i = 0; i < (uint32_t)found->count && share > LEAST_SHARE; ++i) {
    const float lag = found->peaks[i].lag;
    const float between = lag - (float)(int)lag;
    const float clarity =
        unit_clamp(scale * found->peaks[i].height + midway_loss * 4 * between * (1 - between));
    const float miss = 1 - clarity;
    const float margin = MULTIPLE_MARGIN + MULTIPLE_MARGIN_IN_NOISE * miss;
    float cost = miss + MULTIPLE_COST * unit_clamp(1 - (search->least_miss - miss) / margin);
    if (lag < RINGING_LAG) {
      cost += RINGING_COST * unit_clamp(clarity - lasting);
    }
    if (rate / lag < LOW_PITCH_HZ) {
      cost += LOW_PITCH_COST * log2f(LOW_PITCH_HZ * lag / rate);
    }
    if (miss < search->least_miss) {
      search->least_miss = miss;
    }
    if (is_worth_keeping(search, cost)) {
      keep(search, (PitchCandidate){rate / refined_lag(found, i), clarity, cost});
    }
  }
}

uint32_t pitch_candidates_find(const PitchStep* step, const float* results,
                               const PitchLimits* limits,
                               PitchCandidate candidates[PITCH_MAX_CANDIDATES]) {
  Search search = {limits, INFINITY, 0, candidates};
  for (int band = 0; band < PITCH_BAND_COUNT && step->smoothness > LEAST_SMOOTHNESS; ++band) {
    if (step->results[band] != PITCH_NO_RESULT) {
      search_band(&search, step, band, (const Periods*)&results[step->results[band]]);
    }
  }
  return search.count;
}
