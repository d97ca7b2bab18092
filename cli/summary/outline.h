// The shape of a spectrum's upper part, in dB at points that lie a fixed ratio apart.
#pragma once

#include <stddef.h>

/// The mean power in each bin of some of a file's frames.
typedef struct {
  double* power;
  size_t bin_count;
  double bin_hz;
} MeanSpectrum;

enum { OUTLINE_MAX_POINTS = 1400 };

/// Each point is 0.4% above the last. It is a median of bins, which passes over single partials and
/// keeps an edge sharp.
typedef struct {
  const MeanSpectrum* spectrum;
  double top_hz; ///< Half the sample rate
  int count;
  double level_db[OUTLINE_MAX_POINTS];
} Outline;

void outline_trace(Outline* outline, const MeanSpectrum* spectrum);

double outline_hz(double point);
int outline_point(double hz);

// These hold `first` and `last` within the outline, which must have a point.

/// Of the points' levels.
double outline_quantile_db(const Outline* outline, int first, int last, double fraction);

static inline double outline_median_db(const Outline* outline, int first, int last) {
  return outline_quantile_db(outline, first, last, 0.5);
}

/// Between the quartiles of the bins there. It is small for noise, and large for a row of partials.
double outline_roughness_db(const Outline* outline, int first, int last);
