// Runs batches on the CPU. One thread at a time may run a back end.
#pragma once

#include "plugin/jobs/batch.h"

typedef struct CpuBackend CpuBackend;

/// NULL if out of memory.
CpuBackend* cpu_backend_new(void);

/// Another back end for another thread, which shares the first's plans and tables, and so what is
/// ready. It takes no lock. NULL if out of memory. [thread-safe]
CpuBackend* cpu_backend_new_sibling(const CpuBackend* backend);

/// Siblings may go in any order.
void cpu_backend_free(CpuBackend* backend);

/// Makes the plans and tables for these shapes. It takes a lock, and waits for memory for as long
/// as it takes, so it is not for a host's thread. [thread-safe]
void cpu_backend_prepare(const CpuBackend* backend, const ShapeSet* shapes);

/// Whether a run with these shapes would neither lock nor allocate. [thread-safe]
bool cpu_backend_is_ready(const CpuBackend* backend, const ShapeSet* shapes);

/// Cannot fail, and prepares what is not ready. The results last until the next run.
const float* cpu_backend_run(CpuBackend* backend, const Batch* batch);
