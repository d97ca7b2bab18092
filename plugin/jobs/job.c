#include "plugin/jobs/job.h"

#include <stddef.h>

_Static_assert(sizeof(Job) == offsetof(Job, words) + JOB_PARAMETER_WORDS * sizeof(uint32_t),
               "a kind's parameters are too large to reach its shaders");

enum { SET_WORDS = sizeof(ShapeSet) / sizeof(uint64_t) };

uint32_t job_shape_index(JobShape shape) {
  return ((uint32_t)shape.kind * FFT_SIZE_COUNT + fft_size_index(shape.size)) * 2 + shape.stereo;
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

uint32_t shape_set_next(const ShapeSet* set, uint32_t index) {
  for (; index < JOB_SHAPE_COUNT; index += 64 - index % 64) {
    const uint64_t rest = set->bits[index / 64] >> index % 64;
    if (rest) {
      return index + (uint32_t)__builtin_ctzll(rest);
    }
  }
  return JOB_SHAPE_COUNT;
}
