#include "tests/unit/job_checks.h"

#include "plugin/jobs/job_type.h"
#include "tests/support/signals.h"
#include "tests/support/testing.h"

#include <string.h>

#define ROW(kind) [kind] = &kind##_CHECK,
static const JobCheck* const CHECKS[JOB_KIND_COUNT] = {JOB_KINDS(ROW)};

Batch* empty_batch(void) {
  static Batch batch;
  batch.load = (BatchLoad){0};
  return &batch;
}

static const Job* add_silent_job(Batch* batch, JobShape shape, uint32_t variant, Random* random) {
  // Spare samples, so that jobs start at every alignment that they may
  const uint32_t length = aligned_floats(job_input_count(shape));
  Job job = {.shape = shape, .input = batch_reserve_samples(batch, 2 * length + 6)};
  job.right = job.input + length + 2;
  if (job_type(shape.kind)->make_example) {
    job_type(shape.kind)->make_example(&job, variant, batch);
  }
  memset(&batch->samples[job.input], 0, (2 * length + 6) * sizeof(float));
  if (CHECKS[shape.kind]->vary) {
    CHECKS[shape.kind]->vary(&job, random);
  }
  batch_add_job(batch, job);
  return &batch->jobs[batch->load.jobs - 1];
}

void add_test_job(Batch* batch, JobShape shape, uint32_t variant, uint64_t seed) {
  const uint32_t length = job_input_count(shape);
  Random random = {seed};
  const Job* const job = add_silent_job(batch, shape, variant, &random);
  const double cycles_per_sample = random_between(&random, 0.02, 0.1);
  for (int c = 0; c < MAX_CHANNELS; ++c) {
    float* const samples = &batch->samples[c ? job->right : job->input];
    for (uint32_t i = 0; i < length; ++i) {
      samples[i] = 0.02F;
    }
    signal_add_sine(samples, length, cycles_per_sample, c ? -0.3 : 0.7);
    signal_add_sine(samples, length, random_between(&random, 0.1, 0.2), 0.05);
    signal_add_noise(samples, length, 0.01, random_bits(&random));
  }
}

Batch* batch_of_shape(JobShape shape) {
  Batch* const batch = empty_batch();
  Random random = {job_shape_index(shape)};
  for (uint32_t variant = 0; variant < TAPER_COUNT; ++variant) {
    add_test_job(batch, shape, variant, random_bits(&random));
  }
  const Job* const pure = add_silent_job(batch, shape, 0, &random);
  signal_add_sine(&batch->samples[pure->input], job_input_count(shape),
                  random_between(&random, 0.02, 0.1), 1);
  add_silent_job(batch, shape, 0, &random);
  return batch;
}

void assert_results(const Batch* batch, const float* results) {
  assert_non_null(results);
  for (const Job* job = batch->jobs; job < &batch->jobs[batch->load.jobs]; ++job) {
    const float* const left = &batch->samples[job->input];
    const float* const right = job->shape.stereo ? &batch->samples[job->right] : NULL;
    CHECKS[job->shape.kind]->assert_results(job, left, right, &results[job->output]);
  }
}
