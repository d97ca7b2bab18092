// JOB_POLYPHONY on Vulkan.
#include "plugin/vulkan/vulkan_job.h"

#include "shaders/polyphony_layers.spv.h"
#include "shaders/polyphony_layers_texels.spv.h"
#include "shaders/polyphony_views.spv.h"
#include "shaders/polyphony_views_texels.spv.h"

static void plan(JobShape shape, Pass passes[PASS_COUNT]) {
  static const Shader views = SHADER(polyphony_views);
  static const Shader layers = SHADER(polyphony_layers);
  passes[0] = (Pass){.shader = &views, .size = shape.size, .stereo = shape.stereo};
  passes[1] =
      (Pass){.shader = &layers, .size = shape.size, .group_size = POLY_ROWS, .groups_in_job = 1};
}

const VulkanJob JOB_POLYPHONY_VULKAN = {plan};
