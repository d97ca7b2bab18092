#include "plugin/dsp/resampler.h"
#include "tests/support/random.h"
#include "tests/support/signals.h"
#include "tests/support/testing.h"

#include <stdlib.h>

#define OUTPUT_RATE 16000.0
enum { OUTPUTS = 200, FIRST = 100 };

static const double RATES[] = {4000, 8912.75, 16000, 22050, 44100, 48000, 192000, 768000};
static Resampler resampler;

/// How far a resampled sine is from the same sine, scaled by `gain`, at the output's times.
static double largest_error(double rate, double hz, double gain) {
  const size_t count = (size_t)resampler_first_input(&resampler, FIRST + OUTPUTS) + resampler.taps;
  float* const input = signal_new(count);
  float output[OUTPUTS];
  signal_add_sine(input, count, hz / rate, 1);
  resampler_run(&resampler, input, 0, FIRST, OUTPUTS, output);
  free(input);
  double error = 0;
  for (int i = 0; i < OUTPUTS; ++i) {
    error = fmax(error, fabs(output[i] - gain * sin(2 * M_PI * hz * (FIRST + i) / OUTPUT_RATE)));
  }
  return error;
}

TEST(low_tones_pass_with_no_time_shift_and_high_ones_stop) {
  for (size_t i = 0; i < COUNT_OF(RATES); ++i) {
    resampler_init(&resampler, RATES[i], OUTPUT_RATE);
    assert_at_most(resampler.taps, RESAMPLER_MAX_TAPS);
    assert_at_most(largest_error(RATES[i], 0.1 * fmin(RATES[i], OUTPUT_RATE), 1), 0.003);
    assert_at_most(largest_error(RATES[i], 0.25 * fmin(RATES[i], OUTPUT_RATE), 1), 0.006);
    if (RATES[i] > 1.2 * OUTPUT_RATE) {
      assert_at_most(largest_error(RATES[i], 0.55 * OUTPUT_RATE, 0), 0.001);
    }
  }
}

TEST(an_output_is_ready_once_its_last_input_is_there) {
  Random random = {1};
  for (size_t i = 0; i < COUNT_OF(RATES); ++i) {
    resampler_init(&resampler, RATES[i], OUTPUT_RATE);
    for (int round = 0; round < 1000; ++round) {
      const int64_t position = (int64_t)exp2(random_between(&random, 0, 40));
      const int64_t ready = resampler_outputs_before(&resampler, position);
      assert_true(resampler_first_input(&resampler, ready) + resampler.taps > position);
      assert_true(!ready ||
                  resampler_first_input(&resampler, ready - 1) + resampler.taps <= position);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(low_tones_pass_with_no_time_shift_and_high_ones_stop),
      cmocka_unit_test(an_output_is_ready_once_its_last_input_is_there),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
