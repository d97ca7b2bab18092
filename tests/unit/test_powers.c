#include "plugin/dsp/powers.h"
#include "tests/support/testing.h"

enum { COUNT = 1201 };

TEST(decibels_become_power_as_the_library_has_it) {
  float values[COUNT];
  for (int i = 0; i < COUNT; ++i) {
    values[i] = (float)(i - 600) / 2;
  }
  powers_from_decibels(values, values, COUNT);
  for (int i = 0; i < COUNT; ++i) {
    assert_near(10 * log10((double)values[i]), (i - 600) / 2.0, 1e-4);
  }
}

TEST(levels_are_the_nearest_step_and_stop_at_both_ends) {
  float power[COUNT];
  FineLevel fine[COUNT];
  CoarseLevel coarse[COUNT];
  for (int i = 0; i < COUNT; ++i) {
    power[i] = (float)pow(10, (i - 600) * 0.04137);
  }
  powers_to_fine_levels(fine, power, COUNT);
  powers_to_coarse_levels(coarse, power, COUNT);
  for (int i = 0; i < COUNT; ++i) {
    const double level_db = (i - 600) * 0.4137;
    assert_near(fine_level_db(fine[i]), fmin(fmax(level_db, -200), 127.675), 0.0026);
    assert_near(coarse_level_db(coarse[i]), fmin(fmax(level_db, -150), 9.375), 0.313);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(decibels_become_power_as_the_library_has_it),
      cmocka_unit_test(levels_are_the_nearest_step_and_stop_at_both_ends),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
