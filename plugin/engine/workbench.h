// What a thread needs to analyse on the CPU. Threads borrow one for as long as they work, so that
// there are only as many as ever worked at once.
#pragma once

#include "plugin/cpu/backend.h"
#include "plugin/stages/stage.h"

#include <pthread.h>

typedef struct Workbench {
  struct Workbench* next;
  CpuBackend* cpu;
  Scratch scratch;
  Batch batch;
} Workbench;

typedef struct {
  Workbench* first; ///< The engine thread's, which is never lent. All share its plans and tables
  pthread_mutex_t lock;
  Workbench* idle;
} WorkbenchPool;

/// `pool` is destroyed whether or not this succeeds.
bool workbench_pool_init(WorkbenchPool* pool);
/// Once all are given back.
void workbench_pool_destroy(WorkbenchPool* pool);

/// [thread-safe] NULL if out of memory.
Workbench* workbench_borrow(WorkbenchPool* pool);
void workbench_give_back(WorkbenchPool* pool, Workbench* bench);
