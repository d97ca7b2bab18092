// The CPU's JOB_AUTOCORRELATION.
#include "plugin/cpu/correlation.h"

#include <string.h>

static uint32_t padded_size(uint32_t size) {
  return 2 * size;
}

static void run(Workspace* space, const Job* job, const float* samples, float* lags) {
  const uint32_t size = job->shape.size;
  const float gain = job->shape.stereo ? 0.5F : 1;
  memcpy(lags, correlate(space, job, samples, size, padded_size(size), gain),
         size / 2 * sizeof(float));
}

const CpuJob JOB_AUTOCORRELATION_CPU = {.run = run, .fft_sizes = padded_size};
