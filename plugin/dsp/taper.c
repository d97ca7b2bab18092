#include "plugin/dsp/taper.h"

#include <math.h>

enum { TERMS = 5 };

/// w = Σ a[k] cos(k·angle)
static const double COSINES[TAPER_COUNT][TERMS] = {
    [TAPER_HANN] = {0.5, -0.5},
    [TAPER_PERIODIC_HANN] = {0.5, -0.5},
    [TAPER_HAMMING] = {0.54, -0.46},
    [TAPER_BLACKMAN_HARRIS] = {0.35875, -0.48829, 0.14128, -0.01168},
    [TAPER_FLAT_TOP] = {0.21557895, -0.41663158, 0.277263158, -0.083578947, 0.006947368},
    [TAPER_RECTANGULAR] = {1},
};

/// The symmetric Hann taper is a periodic one that is a sample shorter, and then a zero.
static double period_samples(TaperShape shape, uint32_t size) {
  return shape == TAPER_HANN ? size - 1 : size;
}

void taper_fill(TaperShape shape, uint32_t size, float* forms) {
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
    forms[FORM_PLAIN * size + n] = (float)(scale * value);
    forms[FORM_SLOPE * size + n] = (float)(scale * slope);
    forms[FORM_RAMP * size + n] = (float)(scale * value * ((double)n / size - 0.5));
  }
}

double taper_noise_bins(TaperShape shape, uint32_t size) {
  const double* const a = COSINES[shape];
  double mean_square = a[0] * a[0];
  for (int k = 1; k < TERMS; ++k) {
    mean_square += a[k] * a[k] / 2;
  }
  return mean_square / (a[0] * a[0]) * size / period_samples(shape, size);
}

double taper_response(TaperShape shape, double offset_bins) {
  const double* const a = COSINES[shape];
  // Whole offsets are removable singularities; a nudge steps over them.
  const double x = fabs(offset_bins) + 1e-7;
  double sum = 0;
  for (int k = 0; k < TERMS; ++k) {
    sum += a[k] * x / (x * x - k * k);
  }
  return fabs(sum * sin(M_PI * x) / (M_PI * a[0]));
}
