#include "cli/summary/pitch_stats.h"
#include "cli/summary/sample_stats.h"
#include "tests/support/random.h"
#include "tests/support/signals.h"
#include "tests/support/testing.h"

#include <stdlib.h>

static double direct_snr_db(const float* samples, size_t count, unsigned bits) {
  const double step = ldexp(2, -(int)bits);
  double signal = 0;
  double error = 0;
  for (size_t i = 0; i < count; ++i) {
    signal += pow(samples[i], 2);
    error += pow(round(samples[i] / step) * step - samples[i], 2);
  }
  return error > 0 ? fmin(10 * log10(signal / error), 200) : 200;
}

TEST(snr_is_the_direct_sum_at_any_level_and_length) {
  Random random = {1};
  for (uint64_t seed = 0; seed < 60; ++seed) {
    const size_t count = 1 + random_below(&random, seed % 2 ? 9 : 9000);
    float* const samples = signal_new(count);
    signal_add_noise(samples, count, pow(10, random_between(&random, -8, 5)), seed);
    SampleStats stats = {0};
    sample_stats_add(&stats, samples, count);
    for (size_t depth = 0; depth < QUANT_DEPTH_COUNT; ++depth) {
      assert_near(sample_stats_snr_db(&stats, depth),
                  direct_snr_db(samples, count, QUANT_DEPTHS[depth]), 0.001);
    }
    free(samples);
  }
}

static int compare_doubles(const void* one, const void* other) {
  return *(const double*)one < *(const double*)other ? -1 : 1;
}

TEST(quantiles_are_those_of_the_sorted_track) {
  enum { COUNT = 1001 };
  double track_hz[COUNT];
  Random random = {2};
  PitchStats* const stats = pitch_stats_new(432);
  for (int i = 0; i < COUNT; ++i) {
    track_hz[i] = 20 * pow(250, random_between(&random, 0, 1));
    pitch_stats_add(stats, 0.01 * i, track_hz[i]);
    pitch_stats_add(stats, 0.01 * i + 0.005, 0);
  }
  qsort(track_hz, COUNT, sizeof *track_hz, compare_doubles);
  for (int rank = 0; rank < COUNT - 1; rank += 50) {
    const double hz = pitch_stats_quantile_hz(stats, rank / (COUNT - 1.0));
    assert_near(1200 * log2(hz / track_hz[rank]), 0, 0.051);
  }
  assert_near(pitch_stats_pitched_share(stats), 0.5, 0);
  pitch_stats_free(stats);
}

TEST(a_vibrato_is_one_note_and_a_glide_is_none) {
  PitchStats* const stats = pitch_stats_new(440);
  for (int i = 0; i < 400; ++i) {
    const double seconds = i / 200.0;
    const double octaves = seconds < 1 ? 0.4 / 12 * sin(2 * M_PI * 6 * seconds) : 2 * (seconds - 1);
    pitch_stats_add(stats, seconds, 440 * exp2(octaves));
  }
  size_t count = 0;
  const HeardNote* const notes = pitch_stats_notes(stats, &count);
  assert_int_equal(count, 1);
  assert_int_equal(notes[0].note, 69);
  assert_near(notes[0].seconds, 1.02, 0.01);
  pitch_stats_free(stats);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(snr_is_the_direct_sum_at_any_level_and_length),
      cmocka_unit_test(quantiles_are_those_of_the_sorted_track),
      cmocka_unit_test(a_vibrato_is_one_note_and_a_glide_is_none),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
