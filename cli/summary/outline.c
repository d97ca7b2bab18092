#include "cli/summary/outline.h"

#include "cli/report.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define POINT_RATIO 1.004
/// Well under the band of the lowest usual sample rate.
#define LOWEST_HZ 2000.0
#define LEAST_HALF_WIDTH_BINS 2.0

double outline_hz(double point) {
  return LOWEST_HZ * pow(POINT_RATIO, point);
}

int outline_point(double hz) {
  return (int)lround(log(hz / LOWEST_HZ) / log(POINT_RATIO));
}

static int compare_doubles(const void* one, const void* other) {
  const double difference = *(const double*)one - *(const double*)other;
  return (difference > 0) - (difference < 0);
}

/// Of the values from `first` to `last`, both held within `length`.
static double quantile(const double* values, size_t length, double first, double last,
                       double fraction) {
  const size_t start = (size_t)lround(fmin(fmax(first, 0), (double)length - 1));
  const size_t count =
      (size_t)lround(fmin(fmax(last, (double)start), (double)length - 1)) - start + 1;
  double* const sorted = or_exit(malloc(count * sizeof *sorted));
  memcpy(sorted, values + start, count * sizeof *sorted);
  qsort(sorted, count, sizeof *sorted, compare_doubles);
  const double value = sorted[lround(fraction * (double)(count - 1))];
  free(sorted);
  return value;
}

/// The last bin is left out, since it is not doubled as the others are.
static double bins_quantile_db(const MeanSpectrum* spectrum, int first, int last, double fraction) {
  const double low = outline_hz(first) / spectrum->bin_hz;
  const double high = outline_hz(last) / spectrum->bin_hz;
  const double half_width = fmax((high - low) / 2, LEAST_HALF_WIDTH_BINS);
  return 10 *
         log10(quantile(spectrum->power, spectrum->bin_count - 1, (low + high) / 2 - half_width,
                        (low + high) / 2 + half_width, fraction));
}

void outline_trace(Outline* outline, const MeanSpectrum* spectrum) {
  outline->spectrum = spectrum;
  outline->top_hz = (double)(spectrum->bin_count - 1) * spectrum->bin_hz;
  int point = 0;
  for (; point < OUTLINE_MAX_POINTS && outline_hz(point) < outline->top_hz; ++point) {
    outline->level_db[point] = bins_quantile_db(spectrum, point - 1, point + 1, 0.5);
  }
  outline->count = point;
}

double outline_quantile_db(const Outline* outline, int first, int last, double fraction) {
  return quantile(outline->level_db, (size_t)outline->count, first, last, fraction);
}

double outline_roughness_db(const Outline* outline, int first, int last) {
  return bins_quantile_db(outline->spectrum, first, last, 0.75) -
         bins_quantile_db(outline->spectrum, first, last, 0.25);
}
