#include "plugin/dsp/samples.h"
#include "tests/support/signals.h"
#include "tests/support/testing.h"
#include "tests/support/textbook.h"

/// Past the widest vector, so that every length of tail occurs.
enum { LONGEST = 70 };

TEST(bad_samples_become_zero_wherever_they_lie) {
  const float in[] = {NAN, INFINITY, -INFINITY, 1.0001e6F, -2e6F, 1e6F, -1e6F, 1e-40F, 0.5F};
  const float expected[] = {0, 0, 0, 0, 0, 1e6F, -1e6F, 1e-40F, 0.5F};
  float samples[LONGEST];
  float out[LONGEST];
  for (size_t i = 0; i < LONGEST; ++i) {
    samples[i] = in[i % COUNT_OF(in)];
  }
  samples_clean(out, samples, LONGEST);
  for (size_t i = 0; i < LONGEST; ++i) {
    assert_near(out[i], expected[i % COUNT_OF(in)], 0);
  }
}

TEST(mixing_and_energy_hold_at_every_length) {
  float left[LONGEST] = {0};
  float right[LONGEST] = {0};
  signal_add_noise(left, LONGEST, 1, 1);
  signal_add_noise(right, LONGEST, 1, 2);
  for (uint32_t count = 0; count < LONGEST; ++count) {
    float side[LONGEST] = {0};
    samples_mix(side, left, right, -1, count);
    for (uint32_t i = 0; i < LONGEST; ++i) {
      assert_near(side[i], i < count ? ((double)left[i] - right[i]) / 2 : 0, 2e-7);
    }
    assert_near(samples_energy(left, count), textbook_lag(left, NULL, count, 0), 1e-4);
  }
}

TEST(one_sample_anywhere_breaks_silence) {
  for (size_t at = 0; at < LONGEST; ++at) {
    float samples[LONGEST] = {-0.0F};
    samples[at] = -1e-30F;
    assert_true(samples_are_zero(samples, at));
    assert_false(samples_are_zero(samples, LONGEST));
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(bad_samples_become_zero_wherever_they_lie),
      cmocka_unit_test(mixing_and_energy_hold_at_every_length),
      cmocka_unit_test(one_sample_anywhere_breaks_silence),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
