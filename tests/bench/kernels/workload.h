// Batches of noise for the kernel benchmark.
#pragma once

#include "plugin/jobs/batch.h"

/// With no jobs yet. For free().
Batch* workload_new(void);

/// Makes the batch `count` magnitude columns of `size` points, `hop` samples apart.
void workload_of_columns(Batch* batch, uint32_t size, uint32_t count, uint32_t hop);
