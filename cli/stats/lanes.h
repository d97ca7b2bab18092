// Vectors that every CPU of interest has: SSE2 or NEON.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { LANES = 4 };

typedef float FloatLanes __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t IntLanes __attribute__((vector_size(LANES * sizeof(int32_t))));

/// Lanes past `available` are 0.
static inline FloatLanes lanes_load(const float* values, size_t available) {
  FloatLanes lanes = {0};
  if (available >= LANES) {
    memcpy(&lanes, values, sizeof lanes);
  } else {
    for (size_t lane = 0; lane < available; ++lane) {
      lanes[lane] = values[lane];
    }
  }
  return lanes;
}

static inline FloatLanes lanes_abs(FloatLanes lanes) {
  return (FloatLanes)((IntLanes)lanes & INT32_MAX);
}

static inline double lanes_sum(FloatLanes lanes) {
  return (double)lanes[0] + lanes[1] + lanes[2] + lanes[3];
}
