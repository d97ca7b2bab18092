#include "tests/support/random.h"
#include "tests/support/testing.h"
#include "tests/unit/job_checks.h"

TEST(each_shape_has_an_index_and_a_place_in_a_set) {
  ShapeSet so_far = {0};
  for (uint32_t index = 0; index < JOB_SHAPE_COUNT; ++index) {
    const JobShape shape = job_shape_at(index);
    assert_int_equal(job_shape_index(shape), index);
    assert_in_range(shape.size, MIN_FFT_SIZE, MAX_FFT_SIZE);
    ShapeSet alone = {0};
    shape_set_add(&alone, shape);
    assert_false(shape_set_has(&so_far, shape) || shape_set_covers(&so_far, &alone));
    shape_set_merge(&so_far, &alone);
    assert_true(shape_set_has(&so_far, shape) && shape_set_covers(&so_far, &alone));
    assert_int_equal(shape_set_next(&alone, 0), index);
    assert_int_equal(shape_set_next(&alone, index + 1), JOB_SHAPE_COUNT);
    assert_int_equal(shape_set_covers(&alone, &so_far), index == 0);
  }
}

TEST(the_results_of_a_full_batch_fit_and_do_not_overlap) {
  Random random = {1};
  for (int round = 0; round < 50; ++round) {
    Batch* const batch = empty_batch();
    uint32_t results_end = 0;
    uint32_t scratch = 0;
    for (;;) {
      const JobShape shape = job_shape_at(random_below(&random, JOB_SHAPE_COUNT));
      if (!job_shape_is_valid(shape)) {
        continue;
      }
      BatchLoad load = {0};
      batch_load_add(&load, shape, 1);
      if (!batch_has_room(batch, &load)) {
        break;
      }
      const uint32_t output = batch_add_job(batch, (Job){.shape = shape});
      assert_true(output >= results_end);
      results_end = output + job_own_result_count(&(Job){.shape = shape});
      scratch += job_scratch_count(shape);
    }
    assert_at_most(
        fmax(results_end / (double)BATCH_MAX_RESULTS, scratch / (double)BATCH_MAX_SCRATCH), 1);
    assert_true(results_end > BATCH_MAX_RESULTS / 2 || scratch > BATCH_MAX_SCRATCH / 2);
  }
}

TEST(samples_and_jobs_are_limits_too) {
  Batch* const batch = empty_batch();
  assert_int_equal(batch_reserve_samples(batch, 10), 0);
  assert_int_equal(batch_reserve_samples(batch, 5), 10);
  assert_true(batch_has_room(batch, &(BatchLoad){BATCH_MAX_JOBS, BATCH_MAX_SAMPLES - 16, 0, 0}));
  assert_false(batch_has_room(batch, &(BatchLoad){.samples = BATCH_MAX_SAMPLES - 15}));
  assert_false(batch_has_room(batch, &(BatchLoad){.jobs = BATCH_MAX_JOBS + 1}));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_shape_has_an_index_and_a_place_in_a_set),
      cmocka_unit_test(the_results_of_a_full_batch_fit_and_do_not_overlap),
      cmocka_unit_test(samples_and_jobs_are_limits_too),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
