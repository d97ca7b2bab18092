// JOB_METERS on Vulkan.
#include "plugin/vulkan/transform.h"

#include "shaders/meters.spv.h"
#include "shaders/meters_texels.spv.h"

static void plan(JobShape shape, Pass passes[PASS_COUNT]) {
  static const Shader shader = SHADER(meters);
  passes[0] = transform_pass(MODE_TAPERED_POWER, shape.size, shape.stereo);
  passes[1] = (Pass){.shader = &shader,
                     .size = shape.size,
                     .stereo = shape.stereo,
                     .group_size = LEAST_GROUP_SIZE,
                     .groups_in_job = 1};
}

const VulkanJob JOB_METERS_VULKAN = {plan};
