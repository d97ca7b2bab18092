#include "plugin/engine/gpu_worker.h"

#include "plugin/dsp/pages.h"
#include "plugin/engine/self_test.h"
#include "plugin/engine/thread.h"
#include "plugin/vulkan/device_list.h"

#include <stdio.h>

typedef enum { LANE_IDLE, LANE_QUEUED, LANE_RUNNING } LaneState;

struct GpuWorker {
  Thread thread;
  VulkanBackend* backend; ///< The worker's alone

  pthread_mutex_t lock; ///< For the fields from here to `batches`
  pthread_cond_t changed;
  GpuState state;
  ShapeSet wanted;
  bool accept_software;
  bool has_looked;
  bool is_dismissed;
  LaneState lanes[VULKAN_LANE_COUNT];
  const float* results[VULKAN_LANE_COUNT];

  Batch batches[VULKAN_LANE_COUNT];
};

static void destroy(void* owner) {
  GpuWorker* const worker = owner;
  pthread_cond_destroy(&worker->changed);
  pthread_mutex_destroy(&worker->lock);
  pages_free(worker, sizeof *worker);
}

// The functions from here to work() are called with the lock held, and drop it around the driver.

static void fail(GpuWorker* worker, const char* failure) {
  if (failure && !worker->state.failure[0]) {
    snprintf(worker->state.failure, sizeof worker->state.failure, "%s", failure);
  }
}

static bool is_finished(const GpuWorker* worker) {
  return worker->is_dismissed || worker->state.failure[0];
}

static void find_device(GpuWorker* worker) {
  VulkanDeviceList list;
  pthread_mutex_unlock(&worker->lock);
  vulkan_list_devices(&list);
  pthread_mutex_lock(&worker->lock);
  worker->has_looked = true;
  if (list.problem[0]) {
    fail(worker, list.problem);
    return;
  }
  snprintf(worker->state.device, sizeof worker->state.device, "%s", list.devices[list.chosen].name);
  worker->state.is_software = list.devices[list.chosen].kind == VULKAN_DEVICE_SOFTWARE;
}

static void open_device(GpuWorker* worker) {
  pthread_mutex_unlock(&worker->lock);
  worker->backend = vulkan_backend_new();
  pthread_mutex_lock(&worker->lock);
  fail(worker, worker->backend ? vulkan_backend_failure(worker->backend)
                               : "there was no memory for the Vulkan back end");
  worker->state.is_open = true;
}

static void prepare_shape(GpuWorker* worker, JobShape shape) {
  pthread_mutex_unlock(&worker->lock);
  // The test is also the first dispatch, in which some drivers do their compiling.
  const char* const failure = vulkan_backend_prepare(worker->backend, shape)
                                  ? self_test(worker->backend, shape, GPU_START_SECONDS)
                                  : vulkan_backend_failure(worker->backend);
  pthread_mutex_lock(&worker->lock);
  fail(worker, failure);
  shape_set_add(&worker->state.shapes, shape);
}

/// Takes one step towards what is wanted. False if none is left.
static bool prepare_further(GpuWorker* worker) {
  const GpuState* const state = &worker->state;
  if (!worker->has_looked) {
    find_device(worker);
    return true;
  }
  if (!state->is_open) {
    if (state->is_software && !worker->accept_software) {
      return false;
    }
    open_device(worker);
    return true;
  }
  for (uint32_t index = 0; index < JOB_SHAPE_COUNT; ++index) {
    const JobShape shape = job_shape_at(index);
    if (shape_set_has(&worker->wanted, shape) && !shape_set_has(&state->shapes, shape)) {
      prepare_shape(worker, shape);
      return true;
    }
  }
  return false;
}

static unsigned first_lane(const GpuWorker* worker, LaneState state) {
  unsigned lane = 0;
  while (lane < VULKAN_LANE_COUNT && worker->lanes[lane] != state) {
    ++lane;
  }
  return lane;
}

static void start_lane(GpuWorker* worker, unsigned lane) {
  pthread_mutex_unlock(&worker->lock);
  vulkan_backend_submit(worker->backend, lane, &worker->batches[lane]);
  pthread_mutex_lock(&worker->lock);
  worker->lanes[lane] = LANE_RUNNING; // A failure shows in the wait
}

static void finish_lane(GpuWorker* worker, unsigned lane) {
  pthread_mutex_unlock(&worker->lock);
  const float* const results = vulkan_backend_wait(worker->backend, lane, GPU_BATCH_SECONDS);
  pthread_mutex_lock(&worker->lock);
  fail(worker, vulkan_backend_failure(worker->backend));
  worker->results[lane] = results;
  worker->lanes[lane] = LANE_IDLE;
  pthread_cond_broadcast(&worker->changed);
}

/// False if there is nothing to do.
static bool work(GpuWorker* worker) {
  const unsigned queued = first_lane(worker, LANE_QUEUED);
  const unsigned running = first_lane(worker, LANE_RUNNING);
  if (queued < VULKAN_LANE_COUNT) {
    start_lane(worker, queued);
  } else if (running < VULKAN_LANE_COUNT) {
    finish_lane(worker, running);
  } else if (worker->state.is_preparing) {
    worker->state.is_preparing = prepare_further(worker);
  } else {
    return false;
  }
  return true;
}

static void worker_main(void* owner) {
  GpuWorker* const worker = owner;
  pthread_mutex_lock(&worker->lock);
  while (!worker->is_dismissed) {
    if (is_finished(worker) || !work(worker)) {
      pthread_cond_wait(&worker->changed, &worker->lock);
    }
  }
  pthread_mutex_unlock(&worker->lock);
  vulkan_backend_free(worker->backend);
}

GpuWorker* gpu_worker_start(void) {
  GpuWorker* const worker = pages_new(sizeof *worker);
  if (!worker) {
    return NULL;
  }
  pthread_mutex_init(&worker->lock, NULL);
  condition_init(&worker->changed);
  static const ThreadRole role = {"hopscope-vulkan", worker_main, destroy};
  return thread_start(&worker->thread, &role, worker) ? worker : NULL;
}

/// Ends a change that was made under the lock.
static void tell_worker(GpuWorker* worker) {
  pthread_mutex_unlock(&worker->lock);
  pthread_cond_broadcast(&worker->changed);
}

void gpu_worker_dismiss(GpuWorker* worker) {
  pthread_mutex_lock(&worker->lock);
  worker->is_dismissed = true;
  tell_worker(worker);
}

void gpu_worker_free(GpuWorker* worker) {
  gpu_worker_dismiss(worker);
  thread_finish(&worker->thread, GPU_END_SECONDS);
}

void gpu_worker_read_state(GpuWorker* worker, GpuState* state) {
  pthread_mutex_lock(&worker->lock);
  *state = worker->state;
  pthread_mutex_unlock(&worker->lock);
}

void gpu_worker_prepare(GpuWorker* worker, const ShapeSet* shapes, bool accept_software) {
  pthread_mutex_lock(&worker->lock);
  worker->wanted = *shapes;
  worker->accept_software = accept_software;
  worker->state.is_preparing = true;
  tell_worker(worker);
}

Batch* gpu_worker_batch(GpuWorker* worker, unsigned lane) {
  return &worker->batches[lane];
}

void gpu_worker_submit(GpuWorker* worker, unsigned lane) {
  pthread_mutex_lock(&worker->lock);
  worker->lanes[lane] = LANE_QUEUED;
  worker->results[lane] = NULL;
  tell_worker(worker);
}

const float* gpu_worker_wait(GpuWorker* worker, unsigned lane) {
  const double deadline = clock_seconds() + GPU_BATCH_SECONDS;
  pthread_mutex_lock(&worker->lock);
  while (worker->lanes[lane] != LANE_IDLE && !is_finished(worker)) {
    if (!condition_wait_until(&worker->changed, &worker->lock, deadline)) {
      fail(worker, "the Vulkan device stopped answering");
    }
  }
  const float* const results = worker->results[lane];
  pthread_mutex_unlock(&worker->lock);
  return results;
}
