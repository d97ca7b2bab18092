// The masking model against published thresholds, on real signals through the real FFT.
#include "plugin/dsp/powers.h"
#include "tests/support/random.h"
#include "tests/support/signals.h"
#include "tests/support/testing.h"
#include "tests/unit/moments.h"

#include <stdlib.h>

#define RATE 48000.0
enum { FRAMES = 96, COUNT = 4096 * FRAMES };

/// The mean of many moments, as a listener has of a long sound.
static Moment mean_moment(const float* samples, size_t frames) {
  float mean[MIX_BANDS] = {0};
  Moment moment;
  for (size_t frame = 0; frame < frames; ++frame) {
    float power[MIX_BANDS];
    moment = moment_of(&samples[frame * hearing_frame_size(RATE)], RATE);
    powers_from_fine_levels(power, moment.excitation, MIX_BANDS);
    powers_blend(mean, power, 1 / (float)(frame + 1), MIX_BANDS);
  }
  powers_to_fine_levels(moment.excitation, mean, MIX_BANDS);
  return moment;
}

static Moment sine_moment(double hz, double amplitude, double rate) {
  float* const sine = signal_new(hearing_frame_size(rate));
  signal_add_sine(sine, hearing_frame_size(rate), hz / rate, amplitude);
  const Moment moment = moment_of(sine, rate);
  free(sine);
  return moment;
}

static int band_near(double hz) {
  return (int)lround(log_axis_point(MIX_AXIS, hz));
}

/// The dBFS of a sine that the masker just hides.
static double threshold_db(const Moment* masker, double hz) {
  const Moment sine = sine_moment(hz, 1, RATE);
  float margins_db[MIX_BANDS];
  hearing_margins(masker, &sine, margins_db);
  return margins_db[band_near(hz)];
}

// Hawkins and Stevens (1950), figure 6: a sine's threshold over the level in 1 Hz of white noise.
TEST(white_noise_gives_the_published_critical_ratios) {
  static const double ratios_db[][2] = {{100, 19},     {125, 17.75},  {175, 17.5},  {250, 16.25},
                                        {350, 16.5},   {500, 17.25},  {700, 17.75}, {1000, 18.5},
                                        {1400, 19.25}, {2000, 20.5},  {2800, 22.5}, {4000, 25},
                                        {5600, 25.5},  {7000, 26.75}, {8000, 27},   {9000, 28.5}};
  float* const noise = signal_new(COUNT);
  signal_add_noise(noise, COUNT, 0.1, 1);
  const Moment masker = mean_moment(noise, FRAMES);
  const double one_hz_db = 10 * log10(2 * 0.1 * 0.1 / (RATE / 2));
  for (size_t i = 0; i < COUNT_OF(ratios_db); ++i) {
    assert_near(threshold_db(&masker, ratios_db[i][0]) - one_hz_db, ratios_db[i][1], 1.5);
  }
  free(noise);
}

// ISO 1996-2 gives the threshold in one critical band of noise. The model was not fitted to it,
// and near 250 Hz it lies 2 dB above what Hawkins and Stevens found.
TEST(a_critical_band_of_noise_gives_the_published_masking_index) {
  enum { PARTIALS = 24, BAND_FRAMES = 12, BAND_COUNT_SAMPLES = 4096 * BAND_FRAMES };
  for (int octave = 0; octave <= 6; ++octave) {
    const double hz = 125 << octave;
    const double width_hz = 25 + 75 * pow(1 + 1.4 * hz * hz / 1e6, 0.69);
    float* const band = signal_new(BAND_COUNT_SAMPLES);
    for (int i = 0; i < PARTIALS; ++i) {
      const double partial_hz = hz + width_hz * ((i + 0.5) / PARTIALS - 0.5);
      for (size_t n = 0; n < BAND_COUNT_SAMPLES; ++n) { // Schroeder's phases keep it steady
        band[n] += (float)(sin(2 * M_PI * partial_hz / RATE * (double)n + M_PI * i * i / PARTIALS) /
                           sqrt(PARTIALS));
      }
    }
    const Moment masker = mean_moment(band, BAND_FRAMES);
    assert_near(threshold_db(&masker, hz), -2 - log10(1 + pow(hz / 502, 2.5)), 2.5);
    free(band);
  }
}

static double bark_of(double hz) {
  return 13 * atan(0.76 * hz / 1000) + 3.5 * atan(hz * hz / (7500.0 * 7500));
}

// Terhardt (1979): above a sine of L dB SPL, thresholds fall by 24 + 230/f - 0.2 L dB a Bark.
TEST(masking_spreads_upward_as_published_and_less_downward) {
  const Moment masker = sine_moment(1000, 1, RATE);
  const double top_db = threshold_db(&masker, 1000);
  for (int hz = 1200; hz <= 2000; hz += 200) {
    const double published_db = -(24 + 230.0 / 1000 - 0.2 * 70) * (bark_of(hz) - bark_of(1000));
    assert_near(threshold_db(&masker, hz) - top_db, published_db, 4);
    assert_at_most(threshold_db(&masker, 1e6 / hz) + 3, threshold_db(&masker, hz));
  }
}

TEST(a_sine_has_its_own_level_at_every_rate) {
  Random random = {1};
  for (int trial = 0; trial < 24; ++trial) {
    const double rate = 4000 * pow(192, trial / 23.0);
    const double hz = random_between(&random, 200, fmin(0.4 * rate, 19000));
    const Moment moment = sine_moment(hz, 0.1, rate);
    float power[MIX_BANDS];
    powers_from_fine_levels(power, moment.level, MIX_BANDS);
    double sum = 0;
    for (int band = 0; band < MIX_BANDS; ++band) {
      sum += power[band];
    }
    assert_near(10 * log10(sum), -20, 0.02);
    assert_near(fine_level_db(moment.excitation[band_near(hz)]), -20.5, 1);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(white_noise_gives_the_published_critical_ratios),
      cmocka_unit_test(a_critical_band_of_noise_gives_the_published_masking_index),
      cmocka_unit_test(masking_spreads_upward_as_published_and_less_downward),
      cmocka_unit_test(a_sine_has_its_own_level_at_every_rate),
  };
  return cmocka_run_group_tests(tests, moments_open, moments_close);
}
