#include "plugin/cpu/backend.h"
#include "plugin/cpu/fft.h"
#include "tests/support/testing.h"
#include "tests/unit/job_checks.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

static const JobShape SMALL = {JOB_METERS, 256, true};

/// Ends a test that would otherwise wait for a lock for ever.
enum { DEADLOCK_SECONDS = 120 };

static ShapeSet set_of(JobShape shape) {
  ShapeSet set = {0};
  shape_set_add(&set, shape);
  return set;
}

TEST(every_shape_and_taper_gives_the_textbook_sums) {
  CpuBackend* const backend = cpu_backend_new();
  for (uint32_t index = 0; index < JOB_SHAPE_COUNT; ++index) {
    if (job_shape_is_valid(job_shape_at(index))) {
      const Batch* const batch = batch_of_shape(job_shape_at(index));
      assert_results(batch, cpu_backend_run(backend, batch));
    }
  }
  cpu_backend_free(backend);
}

TEST(a_sibling_runs_what_is_ready_without_the_planner_and_may_outlive_the_first) {
  CpuBackend* const first = cpu_backend_new();
  CpuBackend* const sibling = cpu_backend_new_sibling(first);
  const ShapeSet wanted = set_of(SMALL);
  ShapeSet more = set_of((JobShape){JOB_PERIODS, PERIODS_FFT_SIZE, true});
  shape_set_merge(&more, &wanted);
  assert_false(cpu_backend_is_ready(sibling, &wanted));
  cpu_backend_prepare(first, &wanted);
  assert_true(cpu_backend_is_ready(sibling, &wanted));
  assert_false(cpu_backend_is_ready(sibling, &more));

  const Batch* const batch = batch_of_shape(SMALL);
  alarm(DEADLOCK_SECONDS);
  fft_lock_planner();
  cpu_backend_free(first);
  const float* const results = cpu_backend_run(sibling, batch);
  fft_unlock_planner();
  alarm(0);
  assert_results(batch, results);
  cpu_backend_free(sibling);
}

typedef struct {
  CpuBackend* backend;
  const Batch* batch;
  const float* results;
} Run;

static void* run_aside(void* context) {
  Run* const run = context;
  run->results = cpu_backend_run(run->backend, run->batch);
  return NULL;
}

TEST(siblings_prepare_and_run_side_by_side) {
  Batch* const batch = empty_batch();
  for (uint32_t index = 0; index < JOB_SHAPE_COUNT; ++index) {
    if (job_shape_is_valid(job_shape_at(index)) && job_shape_at(index).size <= 512) {
      add_test_job(batch, job_shape_at(index), index, index);
    }
  }
  Run runs[2] = {{cpu_backend_new(), batch, NULL}};
  runs[1] = (Run){cpu_backend_new_sibling(runs[0].backend), batch, NULL};
  pthread_t thread;
  assert_int_equal(pthread_create(&thread, NULL, run_aside, &runs[1]), 0);
  run_aside(&runs[0]);
  pthread_join(thread, NULL);
  assert_results(batch, runs[0].results);
  assert_memory_equal(runs[0].results, runs[1].results, batch->load.results * sizeof(float));
  cpu_backend_free(runs[0].backend);
  cpu_backend_free(runs[1].backend);
}

static void* hold_planner(void* is_held) {
  fft_lock_planner();
  sem_post(is_held);
  usleep(100000);
  fft_unlock_planner();
  return NULL;
}

TEST(a_child_can_plan_though_another_thread_was_planning_at_the_fork) {
  sem_t is_held;
  pthread_t thread;
  sem_init(&is_held, 0, 0);
  assert_int_equal(pthread_create(&thread, NULL, hold_planner, &is_held), 0);
  pthread_detach(thread);
  sem_wait(&is_held);
  const pid_t child = fork();
  if (!child) {
    alarm(DEADLOCK_SECONDS);
    const ShapeSet wanted = set_of(SMALL);
    cpu_backend_prepare(cpu_backend_new(), &wanted);
    _exit(EXIT_SUCCESS);
  }
  int status = -1;
  assert_int_equal(waitpid(child, &status, 0), child);
  assert_int_equal(status, 0);
}

/// Each sine lies on a bin, where the rectangular taper leaves the other bins empty.
static float peak_bin_of(CpuBackend* backend, uint32_t size, uint32_t strong, uint32_t weak) {
  Batch* const batch = empty_batch();
  batch_add_job(batch, (Job){.shape = {JOB_METERS, size, false},
                             .input = batch_reserve_samples(batch, size),
                             .frame = {TAPER_RECTANGULAR, 10, 16}});
  for (uint32_t i = 0; i < size; ++i) {
    batch->samples[i] =
        (float)(0.5 * cos(2 * M_PI * strong * i / size) + 0.1 * cos(2 * M_PI * weak * i / size));
  }
  return ((const MeterSums*)cpu_backend_run(backend, batch))->peak_bin;
}

TEST(the_peak_may_be_any_bin_but_the_first_and_the_last) {
  enum { SIZE = 1024, WEAK = 300 };
  CpuBackend* const backend = cpu_backend_new();
  for (uint32_t bin = 0; bin <= SIZE / 2; ++bin) {
    assert_near(peak_bin_of(backend, SIZE, bin, WEAK), bin % (SIZE / 2) ? bin : WEAK, 0);
  }
  cpu_backend_free(backend);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_shape_and_taper_gives_the_textbook_sums),
      cmocka_unit_test(a_sibling_runs_what_is_ready_without_the_planner_and_may_outlive_the_first),
      cmocka_unit_test(siblings_prepare_and_run_side_by_side),
      cmocka_unit_test(a_child_can_plan_though_another_thread_was_planning_at_the_fork),
      cmocka_unit_test(the_peak_may_be_any_bin_but_the_first_and_the_last),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
