#include "plugin/cpu/correlation.h"

#include "plugin/dsp/vectorise.h"

#include <string.h>

VECTORISED float* correlate(Workspace* space, const Job* job, const float* samples, uint32_t length,
                            uint32_t size, float gain) {
  const size_t half = size / 2;
  const float scale = gain / (float)size;
  Bins* const channels[] = {&space->bins, job->shape.stereo ? &space->other_bins : &space->bins};
  memset(&space->samples[length], 0, (size - length) * sizeof(float));
  for (int c = 0; c <= job->shape.stereo; ++c) {
    memcpy(space->samples, &samples[c ? job->right : job->input], length * sizeof(float));
    fft_forward(&space->fft, size, space->samples, channels[c]);
  }
  // The power is real and even, so a forward transform serves as the inverse.
  float* const power = space->samples;
  const float share = job->shape.stereo ? scale : scale / 2;
#pragma omp simd
  for (size_t k = 0; k < half; ++k) {
    power[k] = power[size - k] = share * (power_at(channels[0], k) + power_at(channels[1], k));
  }
  power[half] = share * (power_at(channels[0], half) + power_at(channels[1], half));
  fft_forward(&space->fft, size, power, &space->bins);
  return space->bins.re;
}
