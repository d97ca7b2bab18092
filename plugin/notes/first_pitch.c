// The tracker's normalised correlation, summed as the samples arrive. They are not low-passed, as
// that would favour the thump of a guitar's body over its string.
#include "plugin/notes/first_pitch.h"

#include "plugin/dsp/vectorise.h"
#include "plugin/jobs/meters.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

/// What is left of a step's sums after the next, so that the attack's noise soon leaves them.
#define FADE 0.25F
/// A lag counts once this many pairs of samples have been compared at it.
#define LEAST_PAIRS 60
/// A peak is a period if it is this high, and no later peak is higher by the margin.
#define LEAST_HEIGHT 0.9F
#define MARGIN 0.04F
/// Two steps in a row must agree within 17 cents.
#define AGREEMENT 0.01F
/// Under this the peak is too narrow to place.
enum { SHORTEST_LAG = 8 };

/// Lags that are summed at once, in registers.
enum { LAG_GROUP = 32 };
_Static_assert(FIRST_PITCH_LAGS % LAG_GROUP == 0, "the groups are whole");

void first_pitch_start(FirstPitch* first) {
  memset(first, 0, sizeof *first);
}

/// Returns where the newest of them lies.
static size_t store(FirstPitch* first, const float* samples) {
  size_t at = FIRST_PITCH_SAMPLES - first->count;
  float energy = first->energy_up_to[at];
  for (int i = 0; i < PITCH_STEP; ++i) {
    first->samples[--at] = samples[i];
    first->energy_up_to[at] = energy += samples[i] * samples[i];
  }
  first->count += PITCH_STEP;
  return at;
}

VECTORISED static void add_products(FirstPitch* first, const float* newest) {
  for (size_t group = 0; group < FIRST_PITCH_LAGS && group < first->count; group += LAG_GROUP) {
    float sums[LAG_GROUP] = {0};
    for (size_t i = 0; i < PITCH_STEP; ++i) {
#pragma GCC unroll 8
      for (size_t lag = 0; lag < LAG_GROUP; ++lag) {
        sums[lag] += newest[i] * newest[i + group + lag];
      }
    }
#pragma omp simd
    for (size_t lag = 0; lag < LAG_GROUP; ++lag) {
      first->products[group + lag] = FADE * first->products[group + lag] + 2 * sums[lag];
    }
  }
}

/// A sample counts at a lag only if there was one that long before it.
VECTORISED static void add_energies(FirstPitch* first, const float* up_to) {
  const float* const from_start = &first->energy_up_to[FIRST_PITCH_SAMPLES];
#pragma omp simd
  for (ptrdiff_t lag = 0; lag < FIRST_PITCH_LAGS; ++lag) {
    const float unpaired =
        from_start[-lag] > up_to[PITCH_STEP] ? from_start[-lag] : up_to[PITCH_STEP];
    const float later = (int32_t)lag < (int32_t)first->count ? up_to[0] - unpaired : 0;
    first->energies[lag] =
        FADE * first->energies[lag] + later + up_to[lag] - up_to[lag + PITCH_STEP];
    first->heights[lag] = first->products[lag] / (first->energies[lag] + 1e-20F);
  }
}

/// In samples, or 0.
static float find_period(const FirstPitch* first) {
  const uint32_t reach = first->count - LEAST_PAIRS;
  const uint32_t end = reach < FIRST_PITCH_LAGS - 1 ? reach : FIRST_PITCH_LAGS - 1;
  float period = 0;
  float to_beat = LEAST_HEIGHT;
  bool has_dipped = false;
  for (uint32_t lag = 1; lag < end; ++lag) {
    const float height = first->heights[lag];
    has_dipped |= height < 0;
    if (!has_dipped || height < 0.5F) {
      continue;
    }
    const float before = first->heights[lag - 1];
    const float after = first->heights[lag + 1];
    if (height > before && height >= after) {
      const float offset = (after - before) / (2 * (2 * height - before - after));
      const float top = height + offset * (after - before) / 4;
      period = top > to_beat ? (float)lag + offset : period;
      to_beat = top > to_beat ? top + MARGIN : to_beat;
    }
  }
  return period >= SHORTEST_LAG ? period : 0;
}

float first_pitch_step(FirstPitch* first, const float samples[PITCH_STEP]) {
  const size_t newest = store(first, samples);
  add_products(first, &first->samples[newest]);
  add_energies(first, &first->energy_up_to[newest]);
  const float lag = find_period(first);
  const bool agrees = lag > 0 && fabsf(lag - first->last_lag) < AGREEMENT * lag;
  first->last_lag = lag;
  return agrees ? PITCH_RATE / lag : 0;
}

float first_pitch_level_db(const FirstPitch* first) {
  return decibels_of_power((1 - FADE) * first->energies[0] / PITCH_STEP);
}
