#include "tests/bench/kernels/stopwatch.h"

#include "tests/bench/measure.h"

enum { STAMP_LAP, STAMP_STOP, STAMP_COUNT };
#define PATIENCE_SECONDS 60.0

static void check(Stopwatch* watch) {
  if (vulkan_backend_failure(watch->backend)) {
    give_up("%s", vulkan_backend_failure(watch->backend));
  }
}

Stopwatch stopwatch_open(void) {
  VulkanBackend* const backend = vulkan_backend_new();
  Stopwatch watch = {.backend = backend, .device = &backend->device, .lane = &backend->lanes[0]};
  check(&watch);
  const VkQueryPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                      .queryType = VK_QUERY_TYPE_TIMESTAMP,
                                      .queryCount = STAMP_COUNT};
  if (!watch.device->properties.limits.timestampComputeAndGraphics ||
      vkCreateQueryPool(watch.device->handle, &pool, NULL, &watch.stamps) != VK_SUCCESS) {
    give_up("%s has no timestamps", watch.device->properties.deviceName);
  }
  return watch;
}

void stopwatch_close(Stopwatch* watch) {
  vkDestroyQueryPool(watch->device->handle, watch->stamps, NULL);
  vulkan_backend_free(watch->backend);
}

void stopwatch_prepare(Stopwatch* watch, const Batch* batch) {
  for (const Job* job = batch->jobs; job < &batch->jobs[batch->load.jobs]; ++job) {
    vulkan_backend_prepare(watch->backend, job->shape);
  }
  check(watch);
}

static void stamp(const Stopwatch* watch, uint32_t which) {
  vkCmdWriteTimestamp(watch->lane->commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, watch->stamps,
                      which);
}

void stopwatch_start(Stopwatch* watch) {
  lane_begin(watch->device, watch->lane);
  check(watch);
  vkCmdResetQueryPool(watch->lane->commands, watch->stamps, 0, STAMP_COUNT);
}

void stopwatch_lap(Stopwatch* watch) {
  stamp(watch, STAMP_LAP);
}

double stopwatch_stop(Stopwatch* watch) {
  stamp(watch, STAMP_STOP);
  const double start = process_seconds();
  lane_submit(watch->device, watch->lane);
  lane_wait(watch->device, watch->lane, PATIENCE_SECONDS);
  const double processor = process_seconds() - start;
  check(watch);
  uint64_t ticks[STAMP_COUNT];
  if (vkGetQueryPoolResults(watch->device->handle, watch->stamps, 0, STAMP_COUNT, sizeof ticks,
                            ticks, sizeof *ticks,
                            VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT) != VK_SUCCESS) {
    give_up("the timestamps could not be read");
  }
  const double tick_seconds = 1e-9 * watch->device->properties.limits.timestampPeriod;
  return watch->device->properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU
             ? processor
             : tick_seconds * (double)(ticks[STAMP_STOP] - ticks[STAMP_LAP]);
}

const float* stopwatch_run(Stopwatch* watch, const Batch* batch) {
  vulkan_backend_submit(watch->backend, 0, batch);
  const float* const results = vulkan_backend_wait(watch->backend, 0, PATIENCE_SECONDS);
  check(watch);
  return results;
}
