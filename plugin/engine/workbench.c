#include "plugin/engine/workbench.h"

#include "plugin/dsp/pages.h"

/// Takes over `cpu`, which may be NULL.
static Workbench* workbench_new(CpuBackend* cpu) {
  Workbench* const bench = cpu ? pages_new(sizeof *bench) : NULL;
  if (bench) {
    bench->cpu = cpu;
  } else {
    cpu_backend_free(cpu);
  }
  return bench;
}

static void free_all(Workbench* bench) {
  while (bench) {
    Workbench* const next = bench->next;
    cpu_backend_free(bench->cpu);
    pages_free(bench, sizeof *bench);
    bench = next;
  }
}

bool workbench_pool_init(WorkbenchPool* pool) {
  *pool = (WorkbenchPool){.first = workbench_new(cpu_backend_new())};
  pthread_mutex_init(&pool->lock, NULL);
  return pool->first;
}

void workbench_pool_destroy(WorkbenchPool* pool) {
  free_all(pool->idle);
  free_all(pool->first);
  pthread_mutex_destroy(&pool->lock);
}

Workbench* workbench_borrow(WorkbenchPool* pool) {
  pthread_mutex_lock(&pool->lock);
  Workbench* const bench = pool->idle;
  pool->idle = bench ? bench->next : NULL;
  pthread_mutex_unlock(&pool->lock);
  return bench ? bench : workbench_new(cpu_backend_new_sibling(pool->first->cpu));
}

void workbench_give_back(WorkbenchPool* pool, Workbench* bench) {
  pthread_mutex_lock(&pool->lock);
  bench->next = pool->idle;
  pool->idle = bench;
  pthread_mutex_unlock(&pool->lock);
}
