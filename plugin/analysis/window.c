#include "plugin/analysis/window.h"

#include <math.h>

enum { TERMS = 5 };

/// w = Σ a[k] cos(k·angle)
static const double COSINES[WINDOW_COUNT][TERMS] = {
    [WINDOW_HANN] = {0.5, -0.5},
    [WINDOW_PERIODIC_HANN] = {0.5, -0.5},
    [WINDOW_HAMMING] = {0.54, -0.46},
    [WINDOW_BLACKMAN_HARRIS] = {0.35875, -0.48829, 0.14128, -0.01168},
    [WINDOW_FLAT_TOP] = {0.21557895, -0.41663158, 0.277263158, -0.083578947, 0.006947368},
    [WINDOW_RECTANGULAR] = {1},
};

/// The symmetric Hann window is a periodic one that is a sample shorter, and then a zero.
static double period_samples(WindowShape shape, uint32_t size) {
  return shape == WINDOW_HANN ? size - 1 : size;
}

uint32_t window_table_offset(WindowShape shape, uint32_t size) {
  return ((size - MIN_FFT_SIZE) * WINDOW_COUNT + (uint32_t)shape * size) * TAPER_COUNT;
}

void window_fill(WindowShape shape, uint32_t size, float* tapers) {
  const double* const a = COSINES[shape];
  const double period = period_samples(shape, size);
  const double scale = 2 / (a[0] * period);

  for (uint32_t n = 0; n < size; ++n) {
    const double step_cos = cos(2 * M_PI * n / period);
    const double step_sin = sin(2 * M_PI * n / period);
    double value = 0;
    double slope = 0;
    double cosine = 1;
    double sine = 0;
    for (int k = 0; k < TERMS; ++k) {
      value += a[k] * cosine;
      slope -= a[k] * sine * k * size / period;
      const double next_cosine = cosine * step_cos - sine * step_sin;
      sine = sine * step_cos + cosine * step_sin;
      cosine = next_cosine;
    }
    slope += ((n == 0) - (n == size - 1)) * value * size / (2 * M_PI);
    tapers[TAPER_PLAIN * size + n] = (float)(scale * value);
    tapers[TAPER_SLOPE * size + n] = (float)(scale * slope);
    tapers[TAPER_RAMP * size + n] = (float)(scale * value * ((double)n / size - 0.5));
  }
}

double window_noise_bins(WindowShape shape, uint32_t size) {
  const double* const a = COSINES[shape];
  double mean_square = a[0] * a[0];
  for (int k = 1; k < TERMS; ++k) {
    mean_square += a[k] * a[k] / 2;
  }
  return mean_square / (a[0] * a[0]) * size / period_samples(shape, size);
}

double window_response(WindowShape shape, double offset_bins) {
  const double* const a = COSINES[shape];
  // Whole offsets are removable singularities; a nudge steps over them.
  const double x = fabs(offset_bins) + 1e-7;
  double sum = 0;
  for (int k = 0; k < TERMS; ++k) {
    sum += a[k] * x / (x * x - k * k);
  }
  return fabs(sum * sin(M_PI * x) / (M_PI * a[0]));
}
