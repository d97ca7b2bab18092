// What the CPU's jobs work in. Its pages stay unused until a size or a window needs them.
#pragma once

#include "plugin/analysis/window.h"
#include "plugin/cpu/fft.h"

#include <stdalign.h>

typedef struct {
  FftPlans plans;
  uint32_t filled_sizes[WINDOW_COUNT]; ///< The sum of the sizes that `windows` holds
  // The odd lengths keep the arrays from falling on the same cache sets.
  alignas(64) float samples[FFT_MAX_SIZE + 272];
  alignas(64) float bins[FFT_MAX_SIZE + 272];
  alignas(64) float other_bins[FFT_MAX_SIZE + 272];
  alignas(64) float power[MAX_FFT_SIZE + 272];
  alignas(64) float windows[WINDOW_TABLE_SIZE];
} Workspace;
