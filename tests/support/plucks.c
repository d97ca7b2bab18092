#include "tests/support/plucks.h"

#include <complex.h>
#include <math.h>

/// `fall` is in nepers a sample.
static void add_partial(float* samples, size_t count, double cycles_per_sample, double fall,
                        double amplitude, Random* random) {
  const double complex turn = cexp(2 * M_PI * I * cycles_per_sample - fall);
  double complex value = amplitude * cexp(I * random_between(random, 0, 2 * M_PI));
  for (size_t i = 0; i < count; ++i) {
    samples[i] += (float)cimag(value);
    value *= turn;
  }
}

void signal_add_pluck(float* samples, size_t count, double rate, double hz, double amplitude,
                      Random* random) {
  const double stiffness = random_between(random, 1e-5, 5e-5);
  const double place = random_between(random, 0.12, 0.22);
  for (int h = 1; h <= 12 && h * hz < 0.4 * rate; ++h) {
    const double partial_hz = h * hz * sqrt((1 + stiffness * h * h) / (1 + stiffness));
    add_partial(samples, count, partial_hz / rate, (0.7 + partial_hz / 900) / rate,
                amplitude * sin(M_PI * h * place) / h, random);
  }
}

void signal_add_hum(float* samples, size_t count, double rate, double hz, double rms,
                    Random* random) {
  double levels[5];
  double power = 0;
  for (int i = 0; i < 5; ++i) {
    levels[i] = random_between(random, 0.3, 1) / sqrt(i + 1);
    power += levels[i] * levels[i] / 2;
  }
  for (int i = 0; i < 5; ++i) {
    add_partial(samples, count, (i + 1) * hz / rate, 0, levels[i] * rms / sqrt(power), random);
  }
}
