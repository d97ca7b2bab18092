#include "plugin/engine/router.h"

#include "plugin/engine/plausible.h"
#include "plugin/engine/thread.h"
#include "plugin/vulkan/device_list.h"

#include <stdio.h>

/// A stall that one sees in the display. A few in a row mean that something else has the GPU.
#define SLOW_BATCH_SECONDS 0.2
#define SLOW_SPELL_SECONDS 20.0
enum { MAX_SLOW_BATCHES = 3 };

void router_destroy(Router* router) {
  if (router->worker) {
    gpu_worker_free(router->worker);
  }
}

static bool has_failed(const Router* router) {
  return router->state.failure[0];
}

static void fail(Router* router, const char* failure) {
  if (!has_failed(router)) {
    snprintf(router->state.failure, sizeof router->state.failure, "%s", failure);
    router->has_failure_to_log = true;
  }
}

static void read_state(Router* router) {
  if (router->worker && !has_failed(router)) {
    gpu_worker_read_state(router->worker, &router->state);
    router->has_failure_to_log = has_failed(router);
  }
}

void router_begin_round(Router* router) {
  if (router->state.is_preparing) {
    read_state(router);
  }
  if (router->state.is_preparing && clock_seconds() > router->preparing_since + GPU_START_SECONDS) {
    fail(router, "Vulkan took too long to start");
  }
}

Route router_choose(Router* router, const Plan* plan, const char** reason) {
  const GpuState* const state = &router->state;
  const BackendChoice choice = plan->settings.backend;
  if (choice == BACKEND_CPU) {
    *reason = "the CPU back end is selected";
    return ROUTE_CPU;
  }
  if (has_failed(router)) {
    *reason = state->failure;
    return ROUTE_CPU;
  }
  if (choice == BACKEND_AUTO && state->is_software) {
    *reason = "no hardware GPU was found";
    return ROUTE_CPU;
  }
  if (!state->is_preparing && shape_set_covers(&state->shapes, &plan->shapes)) {
    return ROUTE_GPU;
  }
  router->is_wanted = true;
  router->accept_software |= choice == BACKEND_VULKAN;
  shape_set_merge(&router->wanted, &plan->shapes);
  *reason = state->is_open ? "Vulkan is compiling shaders" : "Vulkan is starting";
  return plan->settings.freewheel ? ROUTE_NONE : ROUTE_CPU;
}

static void count_slow_batch(Router* router, double now) {
  if (!router->slow_batches || now > router->first_slow_batch + SLOW_SPELL_SECONDS) {
    router->first_slow_batch = now;
    router->slow_batches = 0;
  }
  if (++router->slow_batches == MAX_SLOW_BATCHES) {
    fail(router, "the Vulkan device is too slow for live audio");
  }
}

const float* router_wait(Router* router, unsigned lane, bool has_live_work) {
  const double start = clock_seconds();
  const float* const results = gpu_worker_wait(router->worker, lane);
  const double now = clock_seconds();
  if (!results) {
    read_state(router);
  } else if (!results_are_plausible(gpu_worker_batch(router->worker, lane), results)) {
    fail(router, "the Vulkan device gave impossible results");
    return NULL;
  } else if (has_live_work && now > start + SLOW_BATCH_SECONDS) {
    count_slow_batch(router, now);
  }
  return results;
}

static void prepare(Router* router) {
  if (!router->worker && vulkan_is_switched_off()) {
    fail(router, VULKAN_SWITCHED_OFF);
    router->has_failure_to_log = false; // The user asked for it
    return;
  }
  router->worker = router->worker ? router->worker : gpu_worker_start();
  if (!router->worker) {
    fail(router, "there was no memory or no thread for Vulkan");
    return;
  }
  gpu_worker_prepare(router->worker, &router->wanted, router->accept_software);
  router->state.is_preparing = true;
  router->preparing_since = clock_seconds();
}

void router_end_round(Router* router) {
  if (router->is_wanted && !router->state.is_preparing && !has_failed(router)) {
    prepare(router);
  }
  if (has_failed(router) && router->worker && !router->is_dismissed) {
    gpu_worker_dismiss(router->worker);
    router->is_dismissed = true;
  }
  router->is_wanted = router->accept_software = false;
  router->wanted = (ShapeSet){0};
}
