#include "tests/support/signals.h"

#include "tests/support/random.h"

#include <math.h>
#include <stdlib.h>

float* signal_new(size_t count) {
  float* const samples = calloc(count + 1, sizeof *samples);
  if (!samples) {
    abort();
  }
  return samples;
}

void signal_add_sine(float* samples, size_t count, double cycles_per_sample, double amplitude) {
  for (size_t i = 0; i < count; ++i) {
    samples[i] += (float)(amplitude * sin(2 * M_PI * cycles_per_sample * (double)i));
  }
}

void signal_add_harmonics(float* samples, size_t count, double cycles_per_sample, double amplitude,
                          unsigned first, unsigned last) {
  for (unsigned h = first; h <= last && h * cycles_per_sample < 0.45; ++h) {
    signal_add_sine(samples, count, h * cycles_per_sample, amplitude / h);
  }
}

void signal_add_noise(float* samples, size_t count, double rms, uint64_t seed) {
  Random random = {seed};
  for (size_t i = 0; i < count; ++i) {
    samples[i] += (float)(rms * random_normal(&random));
  }
}
