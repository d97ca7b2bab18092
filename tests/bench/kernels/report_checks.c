// The plugin's own self-test, with more examples, on every shape of job.
#include "tests/bench/kernels/report.h"

#include "plugin/jobs/example.h"
#include "plugin/jobs/job_type.h"
#include "tests/bench/measure.h"

#include <stdio.h>

/// Every taper, and an odd number, so that a workgroup with several teams has some to spare.
enum { EXAMPLE_COUNT = TAPER_COUNT + 1 };

typedef struct {
  unsigned shapes;
  unsigned right;
  unsigned wrong;
  double slowest_start_seconds;
} Tally;

static void check_shape(Bench* bench, JobShape shape, Tally* tally) {
  Batch* const batch = bench->batch;
  batch->load = (BatchLoad){0};
  for (uint32_t variant = 0; variant < EXAMPLE_COUNT; ++variant) {
    batch_add_example(batch, shape, variant);
  }
  const double start = wall_seconds();
  stopwatch_prepare(&bench->watch, batch);
  const float* const got = stopwatch_run(&bench->watch, batch);
  tally->slowest_start_seconds = fmax(tally->slowest_start_seconds, wall_seconds() - start);
  if (examples_agree(batch, got, cpu_backend_run(bench->cpu, batch))) {
    ++tally->right;
  } else {
    ++tally->wrong;
    printf("\nWRONG: %s, size %u, %s\n", job_type(shape.kind)->name, shape.size,
           shape.stereo ? "stereo" : "mono");
  }
}

bool print_checks(Bench* bench, double deadline) {
  Tally tallies[JOB_KIND_COUNT] = {0};
  // Each kind's smallest size comes first, so that a slow compiler leaves no kind unchecked.
  for (uint32_t doublings = 0; doublings < FFT_SIZE_COUNT; ++doublings) {
    for (uint32_t i = 0; i < 2 * JOB_KIND_COUNT; ++i) {
      const JobKind kind = (JobKind)(i / 2);
      const uint32_t smallest = 1U << __builtin_ctz(job_type(kind)->sizes);
      const JobShape shape = {kind, smallest << doublings, i % 2};
      tallies[shape.kind].shapes += job_shape_is_valid(shape);
      if (job_shape_is_valid(shape) && wall_seconds() < deadline) {
        check_shape(bench, shape, &tallies[shape.kind]);
      }
    }
  }
  puts("\n| job | shapes that match the CPU | wrong | left out for lack of time "
       "| slowest compile and first run, s |\n| --- | --- | --- | --- | --- |");
  bool is_right = true;
  for (JobKind kind = 0; kind < JOB_KIND_COUNT; ++kind) {
    const Tally* const tally = &tallies[kind];
    printf("| %s | %u | %u | %u | %.2f |\n", job_type(kind)->name, tally->right, tally->wrong,
           tally->shapes - tally->right - tally->wrong, tally->slowest_start_seconds);
    is_right &= !tally->wrong;
  }
  return is_right;
}
