// Fits a series of harmonics to partials.
#pragma once

#include "plugin/pitch/arithmetic.h"
#include "plugin/pitch/partials.h"

#include <math.h>
#include <stdbool.h>

/// Above this, a stiff string's partials stray too far from their places.
enum { HIGHEST_HARMONIC = 24 };

/// Just under A0. The partials of a lower note merge in the spectrum.
#define LOWEST_SERIES_HZ 26.0F

/// A harmonic may be off by 24 cents and a fifth of a bin, but not by much of the way to the next.
#define HARMONIC_TOLERANCE 0.014F
#define HARMONIC_ERROR_HZ 1.5F
#define HARMONIC_MOST_ERROR 0.12F

/// The number of the harmonic of `pitch_hz` that lies at `hz`, or 0.
static inline int harmonic_at(float hz, float pitch_hz) {
  const int harmonic = (int)(hz / pitch_hz + 0.5F);
  const float error_hz = fabsf(hz - (float)harmonic * pitch_hz);
  const float most_hz =
      lesser(HARMONIC_TOLERANCE * hz + HARMONIC_ERROR_HZ, HARMONIC_MOST_ERROR * pitch_hz);
  return harmonic <= HIGHEST_HARMONIC && error_hz < most_hz ? harmonic : 0;
}

typedef struct {
  float hz;
  float salience; ///< An amplitude; 0 if nothing fits
} HarmonicSeries;

/// The series that best explains the partials, or only what is fresh in them.
HarmonicSeries harmonics_fit(const Partials* partials, bool only_fresh);
