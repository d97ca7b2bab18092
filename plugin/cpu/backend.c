#include "plugin/cpu/backend.h"

#include "plugin/cpu/cpu_job.h"
#include "plugin/dsp/pages.h"
#include "plugin/jobs/tables.h"

#include <stdatomic.h>

#define ROW(kind) [kind] = &kind##_CPU,
static const CpuJob* const CPU_JOBS[JOB_KIND_COUNT] = {JOB_KINDS(ROW)};

/// What siblings share. It grows under the planner's lock, and `ready` publishes each addition.
typedef struct {
  atomic_uint users;
  atomic_bool ready[JOB_SHAPE_COUNT];
  TableLayout layout;
  ShapeSet filled;
  FftPlans plans;
  alignas(64) float tables[];
} Shared;

struct CpuBackend {
  Shared* shared;
  Workspace space;
  alignas(64) float results[BATCH_MAX_RESULTS];
};

static size_t shared_bytes(const TableLayout* layout) {
  return sizeof(Shared) + layout->count * sizeof(float);
}

static CpuBackend* join(Shared* shared) {
  CpuBackend* const backend = pages_new(sizeof *backend);
  if (backend) {
    ++shared->users;
    backend->shared = shared;
    backend->space.fft.plans = &shared->plans;
  }
  return backend;
}

CpuBackend* cpu_backend_new(void) {
  const TableLayout layout = table_layout();
  Shared* const shared = pages_new(shared_bytes(&layout));
  CpuBackend* const backend = shared ? join(shared) : NULL;
  if (!backend) {
    pages_free(shared, shared_bytes(&layout));
    return NULL;
  }
  shared->layout = layout;
  return backend;
}

CpuBackend* cpu_backend_new_sibling(const CpuBackend* backend) {
  return join(backend->shared);
}

void cpu_backend_free(CpuBackend* backend) {
  if (backend && !--backend->shared->users) {
    fft_lock_planner();
    fft_plans_destroy(&backend->shared->plans);
    fft_unlock_planner();
    pages_free(backend->shared, shared_bytes(&backend->shared->layout));
  }
  pages_free(backend, sizeof *backend);
}

static void prepare_shape(Shared* shared, JobShape shape) {
  atomic_bool* const ready = &shared->ready[job_shape_index(shape)];
  if (!*ready) {
    const CpuJob* const cpu = CPU_JOBS[shape.kind];
    fft_lock_planner();
    fft_plans_add(&shared->plans, cpu->fft_sizes ? cpu->fft_sizes(shape.size) : shape.size);
    tables_fill_for(&shared->layout, shape, &shared->filled, shared->tables);
    *ready = true;
    fft_unlock_planner();
  }
}

void cpu_backend_prepare(const CpuBackend* backend, const ShapeSet* shapes) {
  for (uint32_t i = shape_set_next(shapes, 0); i < JOB_SHAPE_COUNT;
       i = shape_set_next(shapes, i + 1)) {
    prepare_shape(backend->shared, job_shape_at(i));
  }
}

bool cpu_backend_is_ready(const CpuBackend* backend, const ShapeSet* shapes) {
  uint32_t i = shape_set_next(shapes, 0);
  while (i < JOB_SHAPE_COUNT && backend->shared->ready[i]) {
    i = shape_set_next(shapes, i + 1);
  }
  return i == JOB_SHAPE_COUNT;
}

const float* cpu_backend_run(CpuBackend* backend, const Batch* batch) {
  Shared* const shared = backend->shared;
  Workspace* const space = &backend->space;
  for (const Job* job = batch->jobs; job < &batch->jobs[batch->load.jobs]; ++job) {
    prepare_shape(shared, job->shape);
    space->table = &shared->tables[table_start(&shared->layout, job->shape)];
    CPU_JOBS[job->shape.kind]->run(space, job, batch->samples, &backend->results[job->output]);
  }
  return backend->results;
}
