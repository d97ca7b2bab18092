#include "plugin/dsp/fast_math.h"
#include "tests/support/random.h"
#include "tests/support/testing.h"

TEST(decibels_match_the_c_library) {
  Random random = {1};
  for (int round = 0; round < 200000; ++round) {
    const float power = (float)exp10(random_between(&random, -19.9, 13));
    assert_near(fast_decibels(power), 10 * log10((double)power), 2e-5);
  }
  assert_near(fast_decibels(1), 0, 0);
}

TEST(decibels_stop_at_the_floor) {
  const float powers[] = {0, 1e-44F, 1e-21F, 1e-20F, NAN};
  for (size_t i = 0; i < COUNT_OF(powers); ++i) {
    assert_near(fast_decibels(powers[i]), -200, 0);
  }
}

TEST(angles_match_the_c_library) {
  Random random = {2};
  for (int round = 0; round < 200000; ++round) {
    const double scale = exp10(random_between(&random, -15, 6));
    const float x = (float)(scale * random_normal(&random));
    const float y = (float)(scale * random_normal(&random));
    assert_near(fast_angle(y, x), atan2((double)y, (double)x), 1e-6);
  }
  assert_near(fast_angle(0, 0), 0, 0);
  assert_near(fast_angle(0, -1), M_PI, 1e-6);
  assert_near(fast_angle(-1, 0), -M_PI_2, 1e-6);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(decibels_match_the_c_library),
      cmocka_unit_test(decibels_stop_at_the_floor),
      cmocka_unit_test(angles_match_the_c_library),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
