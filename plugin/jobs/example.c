#include "plugin/jobs/example.h"

#include "plugin/jobs/job_type.h"

/// Off every bin and every whole lag, and not halfway between two either.
#define PERIOD_SAMPLES 41.3

/// A low note with a harmonic, over noise that gives every bin a level.
static void fill_with_note(float* samples, uint32_t count, uint32_t variant) {
  uint32_t noise = 1 + variant;
  for (uint32_t i = 0; i < count; ++i) {
    const double angle = 2 * M_PI * i / PERIOD_SAMPLES + variant;
    noise = noise * 1664525 + 1013904223;
    samples[i] = (float)(0.4 * sin(angle) + 0.1 * sin(2 * angle) + ldexp(noise, -37));
  }
}

bool batch_add_example(Batch* batch, JobShape shape, uint32_t variant) {
  const JobType* const type = job_type(shape.kind);
  const uint32_t length = aligned_floats(job_input_count(shape));
  const uint32_t count = shape.stereo ? 2 * length : length;
  BatchLoad load = {.samples = count + type->example_extra_samples};
  batch_load_add(&load, shape, 1);
  if (!batch_has_room(batch, &load)) {
    return false;
  }
  Job job = {.shape = shape, .input = batch_reserve_samples(batch, count)};
  job.right = job.input + count - length;
  fill_with_note(&batch->samples[job.input], count, variant);
  if (type->make_example) {
    type->make_example(&job, variant, batch);
  }
  batch_add_job(batch, job);
  return true;
}

bool examples_agree(const Batch* batch, const float* got, const float* expected) {
  for (const Job* job = batch->jobs; job < &batch->jobs[batch->load.jobs]; ++job) {
    if (!job_type(job->shape.kind)->agrees(job, &got[job->output], &expected[job->output])) {
      return false;
    }
  }
  return true;
}
