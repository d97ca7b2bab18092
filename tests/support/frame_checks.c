#include "tests/support/frame_checks.h"

#include "tests/support/random.h"
#include "tests/support/testing.h"
#include "tests/support/textbook.h"

enum { ALL_UP_TO = 257, SAMPLED = 48 };

/// What a float keeps of a level in decibels.
#define LEVEL_PRECISION 6e-6

static uint32_t checks_for(uint32_t length) {
  return length <= ALL_UP_TO ? length : SAMPLED;
}

static uint32_t pick(uint32_t check, uint32_t length, Random* random) {
  const uint32_t chosen[] = {0, 1, length / 2, length - 2, length - 1};
  return length <= ALL_UP_TO        ? check
         : check < COUNT_OF(chosen) ? chosen[check]
                                    : random_below(random, length);
}

static double clamped(double value, double highest) {
  return fmin(fmax(value, 0), highest);
}

static void assert_bin(const SpectrumFrame* got, const TextbookFrame* frame, uint32_t bin) {
  const TextbookBin expected = textbook_bin(frame, bin);
  const double size = got->fft_size;
  assert_near(pow(10, got->magnitude_db[bin] / 20.0), expected.magnitude,
              SPECTRUM_FLOOR + LEVEL_PRECISION * expected.magnitude);
  // The rest comes from ratios, which are as good as the bin is far above the floor.
  const double precision = 2 * SPECTRUM_FLOOR / expected.mid_magnitude + 1e-5;
  if (got->phase && precision < 1) {
    assert_near(remainder(got->phase[bin] - expected.phase, 2 * M_PI), 0, precision);
  }
  if (got->frequency_hz && precision < 0.1) {
    const double moved_bins = fabs(expected.frequency_bins - bin);
    assert_near(got->frequency_hz[bin] * size / got->sample_rate,
                clamped(expected.frequency_bins, size / 2),
                (precision + 1e-4) * (4 + moved_bins) + 2e-7 * bin);
    assert_near(got->time_samples[bin], clamped(expected.time_samples, size),
                precision * (size + fabs(expected.time_samples)));
  }
}

void assert_spectrum(const SpectrumFrame* got, const float* left, const float* right,
                     TaperShape taper, uint64_t seed) {
  const uint32_t bins = got->fft_size / 2 + 1;
  uint32_t strongest = 0;
  for (uint32_t bin = 0; bin < bins; ++bin) {
    assert_true(got->magnitude_db[bin] >= -200 && got->magnitude_db[bin] < 200);
    assert_true(!got->phase || fabsf(got->phase[bin]) < 3.1417F);
    assert_true(!got->frequency_hz || isfinite(got->frequency_hz[bin] + got->time_samples[bin]));
    strongest = got->magnitude_db[bin] > got->magnitude_db[strongest] ? bin : strongest;
  }
  TextbookFrame* const frame = textbook_frame_new(left, right, got->fft_size, taper);
  Random random = {seed};
  assert_bin(got, frame, strongest);
  for (uint32_t check = 0; check < checks_for(bins); ++check) {
    assert_bin(got, frame, pick(check, bins, &random));
  }
  textbook_frame_free(frame);
}

void assert_autocorrelation(const float* got, const float* left, const float* right, uint32_t size,
                            uint64_t seed) {
  const double energy = textbook_lag(left, right, size, 0);
  Random random = {seed};
  for (uint32_t check = 0; check < checks_for(size / 2); ++check) {
    const uint32_t lag = pick(check, size / 2, &random);
    assert_near(got[lag], textbook_lag(left, right, size, lag), 2e-6 * energy);
  }
}
