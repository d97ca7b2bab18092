#include "tests/bench/kernels/workload.h"

#include "tests/support/signals.h"

#include <stdlib.h>

Batch* workload_new(void) {
  Batch* const batch = calloc(1, sizeof *batch);
  signal_add_noise(batch->samples, BATCH_MAX_SAMPLES, 0.1, 1);
  return batch;
}

void workload_of_columns(Batch* batch, uint32_t size, uint32_t count, uint32_t hop) {
  batch->load = (BatchLoad){.samples = (count - 1) * hop + size};
  for (uint32_t frame = 0; frame < count; ++frame) {
    batch_add_job(batch, (Job){.shape = {JOB_MAGNITUDE, size, false},
                               .input = frame * hop,
                               .frame.taper = TAPER_HANN});
  }
}
