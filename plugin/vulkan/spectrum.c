// The jobs that give planes of one value for each bin, on Vulkan.
#include "plugin/vulkan/transform.h"

static void plan_magnitude(JobShape shape, Pass passes[PASS_COUNT]) {
  passes[0] = transform_pass(MODE_MAGNITUDE, shape.size, shape.stereo);
}

static void plan_phase(JobShape shape, Pass passes[PASS_COUNT]) {
  passes[0] = transform_pass(MODE_PHASE, shape.size, shape.stereo);
}

static void plan_reassigned(JobShape shape, Pass passes[PASS_COUNT]) {
  passes[0] = transform_pass(MODE_REASSIGNED, shape.size, shape.stereo);
}

const VulkanJob JOB_MAGNITUDE_VULKAN = {plan_magnitude};
const VulkanJob JOB_PHASE_VULKAN = {plan_phase};
const VulkanJob JOB_REASSIGNED_VULKAN = {plan_reassigned};
