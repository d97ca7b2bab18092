#include "plugin/dsp/powers.h"

#include "plugin/dsp/fast_math.h"
#include "plugin/dsp/vectorise.h"
#include "plugin/protocol/column.h"

VECTORISED void powers_blend(float* restrict mean, const float* restrict power, float weight,
                             size_t count) {
#pragma omp simd
  for (size_t i = 0; i < count; ++i) {
    mean[i] = (1 - weight) * mean[i] + weight * power[i];
  }
}

VECTORISED void powers_to_decibels(float* restrict decibels, const float* restrict power,
                                   size_t count) {
#pragma omp simd
  for (size_t i = 0; i < count; ++i) {
    decibels[i] = fast_decibels(power[i]);
  }
}

static inline int32_t steps_above(float power, float floor_db, float step_db, float most) {
  const float steps = (fast_decibels(power) - floor_db) * (1 / step_db) + 0.5F;
  const float bounded = steps < most ? steps : most;
  return (int32_t)(bounded > 0 ? bounded : 0);
}

VECTORISED void powers_to_fine_levels(FineLevel* restrict levels, const float* restrict power,
                                      size_t count) {
#pragma omp simd
  for (size_t i = 0; i < count; ++i) {
    levels[i] =
        (FineLevel)steps_above(power[i], FINE_LEVEL_FLOOR_DB, FINE_LEVEL_STEP_DB, UINT16_MAX);
  }
}

VECTORISED void powers_to_coarse_levels(CoarseLevel* restrict levels, const float* restrict power,
                                        size_t count) {
#pragma omp simd
  for (size_t i = 0; i < count; ++i) {
    levels[i] = (CoarseLevel)steps_above(power[i], COLUMN_FLOOR_DB, COLUMN_STEP_DB, UINT8_MAX);
  }
}

static inline float power_of(float decibels) {
  // A float's exponent is biased by 127. What is left, within half a doubling, has a short series.
  const float doublings = decibels * (float)(M_LN10 / M_LN2 / 10);
  const int32_t exponent = (int32_t)(doublings + 127.5F);
  const float x = (doublings - (float)(exponent - 127)) * (float)M_LN2;
  const int32_t bits = exponent * (1 << 23);
  float whole = 0;
  memcpy(&whole, &bits, sizeof whole);
  return whole * (1 + x * (1 + x * (0.5F + x * (1.0F / 6 + x * (1.0F / 24 + x * (1.0F / 120))))));
}

VECTORISED void powers_from_decibels(float* power, const float* decibels, size_t count) {
#pragma omp simd
  for (size_t i = 0; i < count; ++i) {
    power[i] = power_of(decibels[i]);
  }
}

VECTORISED void powers_from_fine_levels(float* restrict power, const FineLevel* restrict levels,
                                        size_t count) {
#pragma omp simd
  for (size_t i = 0; i < count; ++i) {
    power[i] = power_of(fine_level_db(levels[i]));
  }
}
