// Recursive filter sections.
#pragma once

#include <math.h>

typedef struct {
  double b0, b1, b2, a1, a2;
} Biquad;

typedef struct {
  double z1, z2;
} BiquadState;

/// Corners are in cycles a sample.
static inline Biquad biquad_low_pass(double corner, double q) {
  const double k = tan(M_PI * corner);
  const double a0 = 1 + k / q + k * k;
  const double gain = k * k / a0;
  return (Biquad){gain, 2 * gain, gain, 2 * (k * k - 1) / a0, (1 - k / q + k * k) / a0};
}

static inline Biquad biquad_high_pass(double corner, double q) {
  const Biquad low = biquad_low_pass(corner, q);
  const double gain = (1 - low.a1 + low.a2) / 4;
  return (Biquad){gain, -2 * gain, gain, low.a1, low.a2};
}

/// First order, with no zero: it falls 6 dB an octave and no faster.
static inline Biquad biquad_one_pole(double corner) {
  const double pole = exp(-2 * M_PI * corner);
  return (Biquad){1 - pole, 0, 0, -pole, 0};
}

static inline double biquad_step(const Biquad* filter, BiquadState* state, double in) {
  const double out = filter->b0 * in + state->z1;
  state->z1 = (filter->b1 * in + state->z2) - filter->a1 * out;
  state->z2 = filter->b2 * in - filter->a2 * out;
  return out;
}
