// JOB_AUTOCORRELATION on Vulkan.
#include "plugin/vulkan/transform.h"

static void plan(JobShape shape, Pass passes[PASS_COUNT]) {
  passes[0] = transform_pass(MODE_PADDED_POWER, 2 * shape.size, shape.stereo);
  passes[1] = transform_pass(MODE_LAGS, 2 * shape.size, false);
}

const VulkanJob JOB_AUTOCORRELATION_VULKAN = {plan};
