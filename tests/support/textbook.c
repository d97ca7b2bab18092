#include "tests/support/textbook.h"

#include <complex.h>
#include <math.h>
#include <stdlib.h>

struct TextbookFrame {
  const float* left;
  const float* right;
  uint32_t size;
  double weight_sum;
  struct {
    double weight;
    double slope;
    double complex root; ///< Of unity
  } at[];
};

double textbook_taper(TaperShape shape, uint32_t size, double t) {
  const double x = 2 * M_PI * t / size;
  switch (shape) {
  case TAPER_HANN:
    return 0.5 - 0.5 * cos(2 * M_PI * t / (size - 1));
  case TAPER_PERIODIC_HANN:
    return pow(sin(x / 2), 2);
  case TAPER_HAMMING:
    return 0.54 - 0.46 * cos(x);
  case TAPER_BLACKMAN_HARRIS:
    return 0.35875 - 0.48829 * cos(x) + 0.14128 * cos(2 * x) - 0.01168 * cos(3 * x);
  case TAPER_FLAT_TOP:
    return 0.21557895 - 0.41663158 * cos(x) + 0.277263158 * cos(2 * x) - 0.083578947 * cos(3 * x) +
           0.006947368 * cos(4 * x);
  default:
    return 1;
  }
}

TextbookFrame* textbook_frame_new(const float* left, const float* right, uint32_t size,
                                  TaperShape taper) {
  TextbookFrame* const frame = malloc(sizeof *frame + size * sizeof *frame->at);
  *frame = (TextbookFrame){left, right ? right : left, size, 0};
  const double dt = 1e-3;
  for (uint32_t n = 0; n < size; ++n) {
    frame->at[n].weight = textbook_taper(taper, size, n);
    frame->at[n].slope = (textbook_taper(taper, size, n + dt) - frame->at[n].weight) / dt;
    frame->at[n].root = cexp(-2 * M_PI * I * n / size);
    frame->weight_sum += frame->at[n].weight;
  }
  // The taper steps up from 0 and back down to it.
  frame->at[0].slope += frame->at[0].weight;
  frame->at[size - 1].slope -= frame->at[size - 1].weight;
  return frame;
}

void textbook_frame_free(TextbookFrame* frame) {
  free(frame);
}

TextbookBin textbook_bin(const TextbookFrame* frame, uint32_t bin) {
  const uint32_t size = frame->size;
  double complex left = 0;
  double complex right = 0;
  double complex sloped = 0;
  double complex timed = 0;
  for (uint32_t n = 0; n < size; ++n) {
    const double complex root = frame->at[n * bin & (size - 1)].root;
    const double weight = frame->at[n].weight;
    const double mean = ((double)frame->left[n] + frame->right[n]) / 2;
    left += weight * frame->left[n] * root;
    right += weight * frame->right[n] * root;
    sloped += frame->at[n].slope * mean * root;
    timed += n * weight * mean * root;
  }
  const double complex mid = (left + right) / 2;
  const double scale = (bin == 0 || bin == size / 2 ? 1 : 2) / frame->weight_sum;
  return (TextbookBin){.magnitude = scale * hypot(cabs(left), cabs(right)) * M_SQRT1_2,
                       .mid_magnitude = scale * cabs(mid),
                       .phase = carg(mid),
                       .frequency_bins = bin - cimag(sloped / mid) * size / (2 * M_PI),
                       .time_samples = creal(timed / mid)};
}

double textbook_lag(const float* left, const float* right, uint32_t size, uint32_t lag) {
  right = right ? right : left;
  double sum = 0;
  for (uint32_t i = 0; i + lag < size; ++i) {
    sum += (double)left[i] * left[i + lag] + (double)right[i] * right[i + lag];
  }
  return sum / 2;
}

double textbook_quantisation_error(const float* samples, uint32_t size, int bits) {
  const double step = ldexp(2, -bits);
  double sum = 0;
  for (uint32_t i = 0; i < size; ++i) {
    sum += pow(round(samples[i] / step) * step - samples[i], 2);
  }
  return sum;
}
