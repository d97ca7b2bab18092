// Branch-free functions that vectorise. The C library's would cost several times the FFT.
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

/// 10·log10(power) within 2e-5 dB, but not below -200.
static inline float fast_decibels(float power) {
  const float bounded = power > 1e-20F ? power : 1e-20F;
  int32_t bits = 0;
  memcpy(&bits, &bounded, sizeof bits);
  // Splits it into 2^exponent and a mantissa between √½ and √2.
  const int32_t exponent = (bits - 0x3F3504F3) >> 23;
  bits -= exponent * (1 << 23);
  float mantissa = 0;
  memcpy(&mantissa, &bits, sizeof mantissa);
  // ln m = 2 artanh z, whose series is short for z under 0.172.
  const float z = (mantissa - 1) / (mantissa + 1);
  const float z2 = z * z;
  const float series = 8.6858896F + z2 * (2.8952965F + z2 * (1.7371779F + z2 * 1.2697F));
  const float decibels = (float)exponent * 3.0103F + z * series;
  return power > 1.0001e-20F ? decibels : -200;
}

/// atan2 within 1e-6 radians; 0 at the origin.
static inline float fast_angle(float y, float x) {
  const float ax = fabsf(x);
  const float ay = fabsf(y);
  const float small = ax < ay ? ax : ay;
  const float large = ax < ay ? ay : ax;
  // Measuring from the nearer of the axis and the diagonal keeps z under tan(π/8).
  const float diagonal = small > 0.41421356F * large ? 1.0F : 0.0F;
  const float z = (small - diagonal * large) / (large + diagonal * small + 1e-37F);
  const float z2 = z * z;
  const float tail = 1.0F / 7 - z2 * (1.0F / 9 - z2 * 0.0793F);
  const float octant = diagonal * (float)M_PI_4 + z - z * z2 * (1.0F / 3 - z2 * (0.2F - z2 * tail));
  const float quadrant = ax < ay ? (float)M_PI_2 - octant : octant;
  return copysignf(x < 0 ? (float)M_PI - quadrant : quadrant, y);
}
