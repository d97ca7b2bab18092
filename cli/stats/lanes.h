// Vectors that every CPU of interest has: SSE2 or NEON.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <string.h>

enum { LANES = 4 };

typedef float FloatLanes __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t IntLanes __attribute__((vector_size(LANES * sizeof(int32_t))));

/// Lanes past `available`, which is at least 1, are 0.
static inline FloatLanes lanes_load(const float* values, size_t available) {
  if (available < LANES) {
    return (FloatLanes){values[0], available > 1 ? values[1] : 0, available > 2 ? values[2] : 0, 0};
  }
  FloatLanes lanes;
  memcpy(&lanes, values, sizeof lanes);
  return lanes;
}

static inline FloatLanes lanes_abs(FloatLanes lanes) {
  return (FloatLanes)((IntLanes)lanes & INT32_MAX);
}

static inline double lanes_sum(FloatLanes lanes) {
  return (double)lanes[0] + lanes[1] + lanes[2] + lanes[3];
}
