#include "plugin/jobs/job_type.h"

#define ROW(kind) [kind] = &kind##_TYPE,
static const JobType* const TYPES[JOB_KIND_COUNT] = {JOB_KINDS(ROW)};

const JobType* job_type(JobKind kind) {
  return TYPES[kind];
}

bool job_shape_is_valid(JobShape shape) {
  const JobType* const type = TYPES[shape.kind];
  return type->sizes & shape.size && (type->has_stereo || !shape.stereo);
}

uint32_t job_input_count(JobShape shape) {
  const JobType* const type = TYPES[shape.kind];
  return type->input_count ? type->input_count(shape.size) : shape.size;
}

uint32_t job_result_count(JobShape shape) {
  return TYPES[shape.kind]->result_count(shape.size);
}

uint32_t job_own_result_count(const Job* job) {
  const JobType* const type = TYPES[job->shape.kind];
  return type->own_result_count ? type->own_result_count(job) : job_result_count(job->shape);
}

uint32_t job_scratch_count(JobShape shape) {
  const JobType* const type = TYPES[shape.kind];
  return type->scratch_count ? aligned_floats(type->scratch_count(shape.size)) : 0;
}

bool job_values_agree(const float* got, const float* expected, uint32_t count) {
  bool agree = true;
  for (uint32_t i = 0; i < count; ++i) {
    agree &= is_near(got[i], expected[i], JOB_TOLERANCE * (10 * fabsf(expected[i]) + 1e-3F));
  }
  return agree;
}
