// Jobs with known, harmless input, for the self-test and for measuring.
#pragma once

#include "plugin/jobs/batch.h"

/// Adds a job with samples of its own, which `variant` varies. False if there is no room.
bool batch_add_example(Batch* batch, JobShape shape, uint32_t variant);

/// Whether two back ends gave the same results for a batch of examples.
bool examples_agree(const Batch* batch, const float* got, const float* expected);
