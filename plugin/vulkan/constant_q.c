// JOB_CONSTANT_Q on Vulkan.
#include "plugin/vulkan/vulkan_job.h"

#include "shaders/constant_q.spv.h"
#include "shaders/constant_q_texels.spv.h"

static void plan(JobShape shape, Pass passes[PASS_COUNT]) {
  static const Shader shader = SHADER(constant_q);
  passes[0] = (Pass){.shader = &shader, .size = shape.size, .stereo = shape.stereo};
}

const VulkanJob JOB_CONSTANT_Q_VULKAN = {plan};
