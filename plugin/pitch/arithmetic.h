// Arithmetic for the tracker's inner loops.
#pragma once

#include <math.h>

static inline float power_of(float level_db) {
  return exp2f(level_db * 0.33219281F); // log2(10) / 10
}

// fminf() and fmaxf() are library calls, for the sake of NaN, which cannot occur here.
static inline float lesser(float a, float b) {
  return a < b ? a : b;
}

static inline float greater(float a, float b) {
  return a > b ? a : b;
}

static inline float unit_clamp(float value) {
  return lesser(greater(value, 0), 1);
}
