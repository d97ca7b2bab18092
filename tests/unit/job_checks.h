// Makes jobs for a back end, and holds its results to the textbook.
#pragma once

#include "plugin/jobs/batch.h"

/// Whether a plan can ask for it.
bool is_real_shape(JobShape shape);

/// Adds a job with samples of its own: two sines, an offset and noise, which `seed` varies.
void add_test_job(Batch* batch, JobShape shape, TaperShape taper, uint64_t seed);

/// The program's one batch, emptied.
Batch* empty_batch(void);

/// That batch, with a job of this shape for each taper, one on a sine with no noise and one on
/// silence.
Batch* batch_of_shape(JobShape shape);

void assert_results(const Batch* batch, const float* results);
