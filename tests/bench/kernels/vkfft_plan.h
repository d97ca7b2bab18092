// VkFFT's real-to-complex transform. Its header takes long to compile, so only this reads it.
#pragma once

#include "tests/bench/kernels/stopwatch.h"

typedef struct VkfftPlan VkfftPlan;

/// For `count` frames of `size` samples, one after the other in `samples`. It works out of place
/// between two device-local buffers.
VkfftPlan* vkfft_plan_new(Stopwatch* watch, uint32_t size, uint32_t count, const float* samples);
void vkfft_plan_free(VkfftPlan* plan);

/// Records one transform of all frames.
void vkfft_plan_record(VkfftPlan* plan);

/// Transforms them, and gives size / 2 + 1 bins of each as (re, im).
const float* vkfft_plan_bins(VkfftPlan* plan);
