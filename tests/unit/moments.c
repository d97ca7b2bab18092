#include "tests/unit/moments.h"

#include "plugin/cpu/backend.h"
#include "tests/unit/job_checks.h"

#include <string.h>

static CpuBackend* backend;

int moments_open(void** state) {
  (void)state;
  backend = cpu_backend_new();
  return !backend;
}

int moments_close(void** state) {
  (void)state;
  cpu_backend_free(backend);
  return 0;
}

Moment moment_of(const float* samples, double sample_rate) {
  const uint32_t size = hearing_frame_size(sample_rate);
  Batch* const batch = empty_batch();
  memcpy(&batch->samples[batch_reserve_samples(batch, size)], samples, size * sizeof(float));
  batch_add_job(batch,
                (Job){{JOB_MAGNITUDE, size, false}, .frame = {.taper = TAPER_PERIODIC_HANN}});
  Moment moment;
  hearing_make_moment(cpu_backend_run(backend, batch), sample_rate, &moment);
  return moment;
}
