#include "plugin/jobs/batch.h"

#include <stddef.h>

enum { SET_WORDS = sizeof(ShapeSet) / sizeof(uint64_t) };

/// Keeps arrays on cache-line boundaries.
static uint32_t aligned(uint32_t floats) {
  return (floats + 15) & ~15U;
}

uint32_t job_result_count(JobShape shape) {
  const uint32_t bins = shape.size / 2 + 1;
  const uint32_t counts[JOB_KIND_COUNT] = {
      [JOB_MAGNITUDE] = bins,
      [JOB_PHASE] = 2 * bins,
      [JOB_REASSIGNED] = 4 * bins,
      [JOB_AUTOCORRELATION] = shape.size / 2,
      [JOB_METERS] = sizeof(MeterSums) / sizeof(float),
      [JOB_PERIODS] = sizeof(Periods) / sizeof(float),
  };
  return counts[shape.kind];
}

uint32_t job_scratch_count(JobShape shape) {
  if (shape.kind == JOB_AUTOCORRELATION) {
    return aligned(shape.size + 1);
  }
  return shape.kind == JOB_METERS ? aligned(shape.size / 2 + 1) : 0;
}

uint32_t job_shape_index(JobShape shape) {
  const uint32_t octave = (uint32_t)__builtin_ctz(shape.size / MIN_FFT_SIZE);
  return ((uint32_t)shape.kind * FFT_SIZE_COUNT + octave) * 2 + shape.stereo;
}

JobShape job_shape_at(uint32_t index) {
  return (JobShape){(JobKind)(index / 2 / FFT_SIZE_COUNT),
                    (uint32_t)MIN_FFT_SIZE << (index / 2 % FFT_SIZE_COUNT), index % 2};
}

void shape_set_add(ShapeSet* set, JobShape shape) {
  const uint32_t index = job_shape_index(shape);
  set->bits[index / 64] |= UINT64_C(1) << index % 64;
}

bool shape_set_has(const ShapeSet* set, JobShape shape) {
  const uint32_t index = job_shape_index(shape);
  return set->bits[index / 64] >> index % 64 & 1;
}

bool shape_set_covers(const ShapeSet* set, const ShapeSet* subset) {
  uint64_t missing = 0;
  for (size_t word = 0; word < SET_WORDS; ++word) {
    missing |= subset->bits[word] & ~set->bits[word];
  }
  return !missing;
}

void shape_set_merge(ShapeSet* set, const ShapeSet* more) {
  for (size_t word = 0; word < SET_WORDS; ++word) {
    set->bits[word] |= more->bits[word];
  }
}

void batch_load_add(BatchLoad* load, JobShape shape, uint32_t count) {
  load->jobs += count;
  load->results += count * aligned(job_result_count(shape));
  load->scratch += count * job_scratch_count(shape);
}

bool batch_has_room(const Batch* batch, const BatchLoad* more) {
  const BatchLoad* const load = &batch->load;
  return load->jobs + more->jobs <= BATCH_MAX_JOBS &&
         load->samples + more->samples <= BATCH_MAX_SAMPLES &&
         load->results + more->results <= BATCH_MAX_RESULTS &&
         load->scratch + more->scratch <= BATCH_MAX_SCRATCH;
}

uint32_t batch_reserve_samples(Batch* batch, uint32_t count) {
  const uint32_t start = batch->load.samples;
  batch->load.samples += count + count % 2;
  return start;
}

uint32_t batch_add_job(Batch* batch, Job job) {
  job.output = batch->load.results;
  batch->jobs[batch->load.jobs] = job;
  batch_load_add(&batch->load, job.shape, 1);
  return job.output;
}
