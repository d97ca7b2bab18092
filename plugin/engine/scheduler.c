#include "plugin/engine/scheduler.h"

#include "plugin/dsp/pages.h"

#define CPU_NAME "CPU"

bool scheduler_init(Scheduler* scheduler) {
  scheduler->cpu = cpu_backend_new();
  scheduler->cpu_batch = pages_new(sizeof *scheduler->cpu_batch);
  scheduler->space = pages_new(sizeof *scheduler->space);
  return scheduler->cpu && scheduler->cpu_batch && scheduler->space;
}

void scheduler_destroy(Scheduler* scheduler) {
  router_destroy(&scheduler->router);
  pages_free(scheduler->space, sizeof *scheduler->space);
  pages_free(scheduler->cpu_batch, sizeof *scheduler->cpu_batch);
  cpu_backend_free(scheduler->cpu);
  *scheduler = (Scheduler){0};
}

/// Turns the line so that `seat` is first.
static void put_first(Scheduler* scheduler, Seat* seat) {
  Seat* last = seat;
  while (last->next) {
    last = last->next;
  }
  last->next = scheduler->seats;
  while (last->next != seat) {
    last = last->next;
  }
  last->next = NULL;
  scheduler->seats = seat;
}

/// False if no one was left to put in it.
static bool start_lane(Scheduler* scheduler, unsigned lane) {
  Batch* const batch = gpu_worker_batch(scheduler->router.worker, lane);
  batch->load = (BatchLoad){0};
  bool is_used = false;
  for (Seat* seat = scheduler->seats; seat; seat = seat->next) {
    if (seat->route != ROUTE_GPU || !analyser_is_behind(&seat->analyser)) {
      continue;
    }
    if (!analyser_gather(&seat->analyser, scheduler->space, batch, &seat->shares[lane])) {
      put_first(scheduler, seat);
      break;
    }
    seat->in_lane[lane] = is_used = true;
  }
  if (batch->load.jobs) {
    gpu_worker_submit(scheduler->router.worker, lane);
  }
  return is_used;
}

static void finish_lane(Scheduler* scheduler, unsigned lane, bool has_live_work) {
  Router* const router = &scheduler->router;
  const Batch* const batch = gpu_worker_batch(router->worker, lane);
  const float* results = batch->load.jobs ? router_wait(router, lane, has_live_work) : NULL;
  const bool failed = batch->load.jobs && !results;
  results = failed ? cpu_backend_run(scheduler->cpu, batch) : results;

  for (Seat* seat = scheduler->seats; seat; seat = seat->next) {
    if (seat->in_lane[lane]) {
      seat->in_lane[lane] = false;
      analyser_report(&seat->analyser, failed ? CPU_NAME : router->state.device,
                      failed ? router->state.failure : "");
      analyser_deliver(&seat->analyser, &seat->shares[lane], batch, results,
                       failed ? BACKEND_CPU : BACKEND_VULKAN);
    }
  }
}

/// One instance at a time, which keeps its audio in the cache from gathering to delivery.
static void run_on_cpu(Scheduler* scheduler, Seat* seat) {
  Batch* const batch = scheduler->cpu_batch;
  batch->load = (BatchLoad){0};
  analyser_gather(&seat->analyser, scheduler->space, batch, &seat->shares[0]);
  analyser_report(&seat->analyser, CPU_NAME, seat->reason);
  analyser_deliver(&seat->analyser, &seat->shares[0], batch, cpu_backend_run(scheduler->cpu, batch),
                   BACKEND_CPU);
}

RoundOutcome scheduler_run_round(Scheduler* scheduler) {
  RoundOutcome outcome = ROUND_IDLE;
  bool uses_gpu = false;
  bool has_live_work = false; // On either back end: it all waits for the round to end
  router_begin_round(&scheduler->router);
  for (Seat* seat = scheduler->seats; seat; seat = seat->next) {
    seat->route = ROUTE_NONE;
    if (analyser_poll(&seat->analyser)) {
      seat->route = router_choose(&scheduler->router, &seat->analyser.plan, &seat->reason);
      uses_gpu |= seat->route == ROUTE_GPU;
      has_live_work |= !seat->analyser.plan.settings.freewheel;
      outcome = ROUND_DONE;
    }
  }

  // Live, one lane takes everything. A render fills the second while the first is on the GPU.
  unsigned lane_count = 0;
  while (uses_gpu && lane_count < VULKAN_LANE_COUNT && start_lane(scheduler, lane_count)) {
    ++lane_count;
  }
  for (Seat* seat = scheduler->seats; seat; seat = seat->next) {
    if (seat->route == ROUTE_CPU) {
      run_on_cpu(scheduler, seat);
    }
    if (seat->route != ROUTE_NONE && analyser_is_behind(&seat->analyser)) {
      outcome = ROUND_BEHIND;
    }
  }
  for (unsigned lane = 0; lane < lane_count; ++lane) {
    finish_lane(scheduler, lane, has_live_work);
  }
  router_end_round(&scheduler->router);
  return outcome;
}
