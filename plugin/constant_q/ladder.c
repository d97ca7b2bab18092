#include "plugin/constant_q/ladder.h"

#include "plugin/dsp/vectorise.h"

#include <string.h>

enum { SIDE_TAPS = 9, SPAN = 2 * SIDE_TAPS };

/// An equiripple half-band filter that passes up to 0.141 of the rate. These are the taps at 1, 3,
/// 5 … samples from its middle, which is a half; those between are 0.
static const float side_taps[SIDE_TAPS] = {0.312953902F,    -0.0910018509F,   0.0413662666F,
                                           -0.0192528252F,  0.00825072076F,   -0.00305694263F,
                                           0.000915913352F, -0.000199179935F, 2.41360616e-05F};

void ladder_reset(Ladder* ladder, uint32_t rung_count, int64_t position) {
  uint32_t start = 0;
  ladder->rung_count = rung_count;
  for (uint32_t r = 0; r < rung_count; ++r) {
    // Room for a second history lets a rung take many short feeds before it has to slide.
    const uint32_t room = 2 * LADDER_HISTORY + ((uint32_t)LADDER_MAX_FEED >> r);
    ladder->rungs[r] = (Rung){position >> r, start, room, LADDER_HISTORY};
    memset(&ladder->samples[start], 0, LADDER_HISTORY * sizeof(float));
    start += room;
  }
}

/// Where to write `count` new samples.
static float* extend(Ladder* ladder, Rung* rung, uint32_t count) {
  float* const samples = &ladder->samples[rung->start];
  if (rung->filled + count > rung->room) {
    memmove(samples, &samples[rung->filled - LADDER_HISTORY], LADDER_HISTORY * sizeof(float));
    rung->filled = LADDER_HISTORY;
  }
  rung->filled += count;
  rung->end += count;
  return &samples[rung->filled - count];
}

/// Output n needs input 2n to 2n + 2 · (SPAN - 1).
VECTORISED static void halve(const float* restrict in, size_t count, float* restrict out) {
  float outer[LADDER_MAX_FEED / 2 + SPAN];
#pragma omp simd
  for (size_t n = 0; n < count + SPAN - 1; ++n) {
    outer[n] = in[2 * n];
  }
#pragma omp simd
  for (size_t n = 0; n < count; ++n) {
    float sum = 0;
#pragma GCC unroll 9
    for (size_t i = 0; i < SIDE_TAPS; ++i) {
      sum += side_taps[SIDE_TAPS - 1 - i] * (outer[n + i] + outer[n + SPAN - 1 - i]);
    }
    out[n] = sum + 0.5F * in[2 * n + SPAN - 1];
  }
}

void ladder_feed(Ladder* ladder, const float* samples, uint32_t count) {
  memcpy(extend(ladder, &ladder->rungs[0], count), samples, count * sizeof(float));
  for (uint32_t r = 1; r < ladder->rung_count; ++r) {
    Rung* const rung = &ladder->rungs[r];
    const uint32_t fresh = (uint32_t)(ladder->rungs[r - 1].end / 2 - rung->end);
    if (!fresh) {
      break;
    }
    const float* const in = ladder_read(ladder, r - 1, 2 * (rung->end - SPAN) + 3);
    halve(in, fresh, extend(ladder, rung, fresh));
  }
}

const float* ladder_read(const Ladder* ladder, uint32_t rung, int64_t first) {
  const Rung* const from = &ladder->rungs[rung];
  return &ladder->samples[from->start + from->filled - (from->end - first)];
}
