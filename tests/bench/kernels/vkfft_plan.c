#include "tests/bench/kernels/vkfft_plan.h"

#include "plugin/vulkan/commands.h"
#include "tests/bench/measure.h"

#include <vkFFT.h>

struct VkfftPlan {
  Stopwatch* watch;
  Buffer samples;
  Buffer bins;
  Buffer readback;
  uint64_t sample_bytes;
  uint64_t bin_bytes;
  VkFFTApplication application;
};

static void upload(VkfftPlan* plan, const float* samples) {
  Stopwatch* const watch = plan->watch;
  const Span all = {0, plan->sample_bytes};
  memcpy(watch->lane->upload.mapped, samples, plan->sample_bytes);
  buffer_flush(watch->device, &watch->lane->upload, all);
  stopwatch_start(watch);
  stopwatch_lap(watch);
  commands_copy(watch->device, watch->lane, &watch->lane->upload, &plan->samples, &all, 1);
  stopwatch_stop(watch);
}

VkfftPlan* vkfft_plan_new(Stopwatch* watch, uint32_t size, uint32_t count, const float* samples) {
  Device* const device = watch->device;
  VkfftPlan* const plan = calloc(1, sizeof *plan);
  plan->watch = watch;
  plan->sample_bytes = sizeof(float) * size * count;
  plan->bin_bytes = sizeof(float) * (size + 2) * count;
  buffer_create(device, &plan->samples, BUFFER_ON_DEVICE, plan->bin_bytes);
  buffer_create(device, &plan->bins, BUFFER_ON_DEVICE, plan->bin_bytes);
  buffer_create(device, &plan->readback, BUFFER_READBACK, plan->bin_bytes);
  upload(plan, samples);
  vkResetFences(device->handle, 1, &watch->lane->fence); // VkFFT submits with it as it is

  const VkFFTConfiguration configuration = {
      .FFTdim = 1,
      .size = {size},
      .numberBatches = count,
      .performR2C = 1,
      .makeForwardPlanOnly = 1,
      .physicalDevice = &device->physical,
      .device = &device->handle,
      .queue = &device->queue,
      .commandPool = &watch->lane->command_pool,
      .fence = &watch->lane->fence,
      .isInputFormatted = 1,
      .inputBuffer = &plan->samples.handle,
      .inputBufferSize = &plan->sample_bytes,
      .inputBufferStride = {size},
      .buffer = &plan->bins.handle,
      .bufferSize = &plan->bin_bytes,
  };
  const VkFFTResult result = initializeVkFFT(&plan->application, configuration);
  if (result != VKFFT_SUCCESS) {
    give_up("VkFFT gave error %d for %u points", result, size);
  }
  return plan;
}

void vkfft_plan_free(VkfftPlan* plan) {
  deleteVkFFT(&plan->application);
  buffer_destroy(plan->watch->device, &plan->readback);
  buffer_destroy(plan->watch->device, &plan->bins);
  buffer_destroy(plan->watch->device, &plan->samples);
  free(plan);
}

void vkfft_plan_record(VkfftPlan* plan) {
  VkFFTAppend(&plan->application, -1,
              &(VkFFTLaunchParams){.commandBuffer = &plan->watch->lane->commands});
}

const float* vkfft_plan_bins(VkfftPlan* plan) {
  Stopwatch* const watch = plan->watch;
  const Span all = {0, plan->bin_bytes};
  const VkMemoryBarrier all_writes = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                      .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                      .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT};
  stopwatch_start(watch);
  vkfft_plan_record(plan);
  vkCmdPipelineBarrier(watch->lane->commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                       VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 1, &all_writes, 0, NULL, 0, NULL);
  stopwatch_lap(watch);
  commands_copy(watch->device, watch->lane, &plan->bins, &plan->readback, &all, 1);
  vkCmdPipelineBarrier(watch->lane->commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                       VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &all_writes, 0, NULL, 0, NULL);
  stopwatch_stop(watch);
  buffer_invalidate(watch->device, &plan->readback, all);
  return plan->readback.mapped;
}
