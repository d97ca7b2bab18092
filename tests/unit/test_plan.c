#include "plugin/engine/plan.h"
#include "plugin/protocol/column.h"
#include "tests/support/testing.h"
#include "tests/unit/audio_side.h"

static int shape_count(Settings settings) {
  const Plan plan = plan_make(&settings, 48000);
  int count = 0;
  for (uint32_t index = 0; index < JOB_SHAPE_COUNT; ++index) {
    count += shape_set_has(&plan.shapes, job_shape_at(index));
  }
  return count;
}

TEST(only_what_is_read_is_computed) {
  Settings settings = plain_settings();
  settings.track_pitch = false;
  assert_int_equal(shape_count(settings), 1);
  assert_false(plan_make(&settings, 48000).has_spectrum);
  settings.send_spectrum = SPECTRUM_PHASE;
  assert_int_equal(plan_make(&settings, 48000).spectrum.shape.kind, JOB_PHASE);
  assert_int_equal(shape_count(settings), 2);
  settings.send_autocorrelation = true;
  assert_int_equal(shape_count(settings), 3);
  settings.track_pitch = true;
  assert_true(shape_count(settings) > 3);
  settings.send_display = true;
  assert_int_equal(plan_make(&settings, 48000).spectrum.shape.kind, JOB_REASSIGNED);
}

TEST(any_settings_make_progress_and_keep_to_the_display_budget) {
  Random random = {1};
  for (int round = 0; round < 5000; ++round) {
    const Settings settings = random_settings(&random);
    const double rate = MIN_SAMPLE_RATE * exp2(random_between(&random, 0, 7.58));
    const Plan plan = plan_make(&settings, rate);
    const double columns_a_second = rate / plan.column_span;
    assert_in_range(plan_step_limit(&settings, rate), 32, PLAN_MAX_STEP);
    assert_int_equal(plan.column_span % settings.hop_samples, 0);
    assert_at_most(columns_a_second, 130);
    assert_at_most(columns_a_second * 4 * column_cell_count(settings.fft_size), 600000);
    assert_int_equal(plan.channel_count, settings.source == SOURCE_BOTH ? 2 : 1);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(only_what_is_read_is_computed),
      cmocka_unit_test(any_settings_make_progress_and_keep_to_the_display_budget),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
