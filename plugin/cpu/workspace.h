// What the CPU's jobs work in. Its pages stay unused until a size or a taper needs them.
#pragma once

#include "plugin/cpu/fft.h"
#include "plugin/dsp/taper.h"

#include <stdalign.h>

typedef struct {
  FftPlans plans;
  uint32_t filled_sizes[TAPER_COUNT]; ///< The sum of the sizes that `tapers` holds
  alignas(64) float samples[FFT_MAX_SIZE + CACHE_SKEW];
  Bins bins;
  Bins other_bins;
  alignas(64) float power[FFT_MAX_SIZE / 2 + CACHE_SKEW];
  alignas(64) float tapers[TAPER_TABLE_SIZE];
} Workspace;
