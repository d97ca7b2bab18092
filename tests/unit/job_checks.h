// Makes jobs for a back end, and holds its results to the textbook.
#pragma once

#include "plugin/jobs/batch.h"
#include "tests/support/random.h"

#define CHECK_RATE 44100.0

typedef struct {
  /// Changes the parameters of an example at random. May be NULL.
  void (*vary)(Job* job, Random* random);
  /// `right` is NULL for mono. The samples may be any, and silence too.
  void (*assert_results)(const Job* job, const float* left, const float* right, const float* got);
} JobCheck;

#define DECLARE(kind) extern const JobCheck kind##_CHECK;
JOB_KINDS(DECLARE)
#undef DECLARE

/// Adds a job with samples of its own: two sines, an offset and noise, which `seed` varies.
void add_test_job(Batch* batch, JobShape shape, uint32_t variant, uint64_t seed);

/// The program's one batch, emptied.
Batch* empty_batch(void);

/// That batch, with jobs of this shape in as many variants as there are tapers, one on a sine with
/// no noise and one on silence.
Batch* batch_of_shape(JobShape shape);

void assert_results(const Batch* batch, const float* results);
