// Runs batches on the CPU. One thread at a time may use a back end.
#pragma once

#include "plugin/jobs/batch.h"

typedef struct CpuBackend CpuBackend;

/// NULL if out of memory.
CpuBackend* cpu_backend_new(void);
void cpu_backend_free(CpuBackend* backend);

/// Cannot fail. The results last until the next run.
const float* cpu_backend_run(CpuBackend* backend, const Batch* batch);
