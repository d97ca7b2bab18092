#include "plugin/cpu/backend.h"

#include "plugin/cpu/correlation.h"
#include "plugin/cpu/spectrum.h"
#include "plugin/dsp/pages.h"

struct CpuBackend {
  Workspace space;
  alignas(64) float results[BATCH_MAX_RESULTS];
};

CpuBackend* cpu_backend_new(void) {
  return pages_new(sizeof(CpuBackend));
}

void cpu_backend_free(CpuBackend* backend) {
  if (backend) {
    fft_plans_destroy(&backend->space.plans);
    pages_free(backend, sizeof *backend);
  }
}

const float* cpu_backend_run(CpuBackend* backend, const Batch* batch) {
  for (const Job* job = batch->jobs; job < &batch->jobs[batch->load.jobs]; ++job) {
    float* const results = &backend->results[job->output];
    switch (job->shape.kind) {
    case JOB_AUTOCORRELATION:
      cpu_autocorrelation(&backend->space, job, batch->samples, results);
      break;
    case JOB_METERS:
      cpu_meters(&backend->space, job, batch->samples, (MeterSums*)results);
      break;
    case JOB_PERIODS:
      cpu_periods(&backend->space, job, batch->samples, (Periods*)results);
      break;
    default:
      cpu_spectrum(&backend->space, job, batch->samples, results);
    }
  }
  return backend->results;
}
