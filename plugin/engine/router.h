// Decides who may use the GPU in each round, when to start it, and when to give it up.
// Everything here is [engine-thread].
#pragma once

#include "plugin/engine/gpu_worker.h"
#include "plugin/engine/plan.h"

typedef enum {
  ROUTE_NONE, ///< Nothing to do, or freewheeling and waiting for the GPU to get ready
  ROUTE_CPU,
  ROUTE_GPU,
} Route;

/// All zeros is a router that has not started Vulkan.
typedef struct {
  GpuWorker* worker;
  GpuState state;
  bool is_dismissed;
  bool has_failure_to_log;
  double preparing_since;

  bool is_wanted; ///< In this round, by an instance that it was not ready for
  bool accept_software;
  ShapeSet wanted;

  unsigned slow_batches;
  double first_slow_batch;
} Router;

void router_destroy(Router* router);

void router_begin_round(Router* router);

/// For ROUTE_CPU, `*reason` says why; it lasts for the round.
Route router_choose(Router* router, const Plan* plan, const char** reason);

/// The results of a submitted lane, or NULL if the GPU has failed.
const float* router_wait(Router* router, unsigned lane, bool has_live_work);

/// Once no results are in use.
void router_end_round(Router* router);
