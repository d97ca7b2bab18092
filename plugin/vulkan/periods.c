// JOB_PERIODS on Vulkan.
#include "plugin/vulkan/vulkan_job.h"

#include "shaders/periods.spv.h"
#include "shaders/periods_texels.spv.h"

static void plan(JobShape shape, Pass passes[PASS_COUNT]) {
  static const Shader shader = SHADER(periods);
  passes[0] = (Pass){.shader = &shader, .size = shape.size, .stereo = shape.stereo};
}

const VulkanJob JOB_PERIODS_VULKAN = {plan};
