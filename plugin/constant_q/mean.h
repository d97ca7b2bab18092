// The mean of a constant-Q stream's spectra over each period.
#pragma once

#include "plugin/dsp/powers.h"

/// One spectrum of the stream.
typedef struct {
  int64_t position;
  uint32_t samples; ///< Since the one before
  uint32_t point_count;
} Tick;

typedef struct {
  uint32_t samples; ///< In this period so far; 0 starts it afresh
  float power[LOG_AXIS_MAX_POINTS];
} Mean;

/// True if the tick ends a period, whose mean then stands until the next call.
static inline bool mean_add(Mean* mean, const float* power, Tick tick, uint32_t period_samples) {
  mean->samples += tick.samples;
  powers_blend(mean->power, power, (float)tick.samples / (float)mean->samples, tick.point_count);
  const bool is_complete = tick.position % period_samples == 0;
  mean->samples = is_complete ? 0 : mean->samples;
  return is_complete;
}
