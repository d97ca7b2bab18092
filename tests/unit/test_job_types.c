// What every row of the job table must keep to.
#include "plugin/cpu/backend.h"
#include "plugin/jobs/example.h"
#include "plugin/jobs/job_type.h"
#include "plugin/jobs/tables.h"
#include "tests/support/testing.h"
#include "tests/unit/job_checks.h"

static JobShape smallest_shape(JobKind kind) {
  const uint32_t sizes = job_type(kind)->sizes;
  return (JobShape){kind, sizes & -sizes, job_type(kind)->has_stereo};
}

static const float* spoiled(const Batch* batch, const float* results, float factor) {
  static float copy[BATCH_MAX_RESULTS];
  for (uint32_t i = 0; i < batch->load.results; ++i) {
    copy[i] = results[i] * factor;
  }
  return copy;
}

TEST(the_self_test_of_each_kind_tells_right_from_wrong) {
  const float factors[] = {0, 1.05F, -1, NAN};
  CpuBackend* const backend = cpu_backend_new();
  for (JobKind kind = 0; kind < JOB_KIND_COUNT; ++kind) {
    Batch* const batch = empty_batch();
    assert_true(batch_add_example(batch, smallest_shape(kind), 0));
    const float* const right = cpu_backend_run(backend, batch);
    assert_true(examples_agree(batch, right, right));
    for (size_t i = 0; i < COUNT_OF(factors); ++i) {
      assert_false(examples_agree(batch, spoiled(batch, right, factors[i]), right));
    }
  }
  cpu_backend_free(backend);
}

TEST(true_results_are_plausible_and_nan_is_not) {
  CpuBackend* const backend = cpu_backend_new();
  for (JobKind kind = 0; kind < JOB_KIND_COUNT; ++kind) {
    const JobType* const type = job_type(kind);
    const Batch* const batch = batch_of_shape(smallest_shape(kind));
    const float* const results = cpu_backend_run(backend, batch);
    const float* const rubbish = spoiled(batch, results, NAN);
    for (uint32_t i = 0; type->is_plausible && i < batch->load.jobs; ++i) {
      const Job* const job = &batch->jobs[i];
      assert_true(type->is_plausible(job, &results[job->output]));
      assert_false(type->is_plausible(job, &rubbish[job->output]));
    }
  }
  cpu_backend_free(backend);
}

TEST(examples_stop_when_the_batch_is_full) {
  for (JobKind kind = 0; kind < JOB_KIND_COUNT; ++kind) {
    Batch* const batch = empty_batch();
    batch->load.samples = BATCH_MAX_SAMPLES - (1 << 17);
    while (batch_add_example(batch, smallest_shape(kind), batch->load.jobs)) {
      assert_true(batch_has_room(batch, &(BatchLoad){0}));
    }
    assert_true(batch->load.jobs > 0);
  }
}

static void assert_same_or_apart(const TableLayout* layout, JobShape a, JobShape b) {
  const JobTable* const table = job_type(a.kind)->table;
  const uint32_t end = table_start(layout, a) + table->count(a.size);
  assert_true(end <= layout->count);
  if (table == job_type(b.kind)->table && a.size == b.size) {
    assert_int_equal(table_start(layout, a), table_start(layout, b));
  } else {
    assert_not_in_range(table_start(layout, b), table_start(layout, a), end - 1);
  }
}

static bool has_table(JobShape shape) {
  return job_shape_is_valid(shape) && job_type(shape.kind)->table;
}

TEST(kinds_share_a_table_or_keep_clear_of_it) {
  const TableLayout layout = table_layout();
  for (uint32_t a = 0; a < JOB_SHAPE_COUNT; ++a) {
    for (uint32_t b = 0; b < JOB_SHAPE_COUNT; ++b) {
      if (has_table(job_shape_at(a)) && has_table(job_shape_at(b))) {
        assert_same_or_apart(&layout, job_shape_at(a), job_shape_at(b));
      }
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_self_test_of_each_kind_tells_right_from_wrong),
      cmocka_unit_test(true_results_are_plausible_and_nan_is_not),
      cmocka_unit_test(examples_stop_when_the_batch_is_full),
      cmocka_unit_test(kinds_share_a_table_or_keep_clear_of_it),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
