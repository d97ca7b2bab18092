#include "plugin/vulkan/transform.h"

#include "shaders/transform.spv.h"
#include "shaders/transform_texels.spv.h"

Pass transform_pass(TransformMode mode, uint32_t size, bool stereo) {
  static const Shader shader = SHADER(transform);
  return (Pass){.shader = &shader, .size = size, .stereo = stereo, .mode = (uint32_t)mode};
}
