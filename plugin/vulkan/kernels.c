#include "plugin/vulkan/kernels.h"

#include "shaders/meters.spv.h"
#include "shaders/meters_texels.spv.h"
#include "shaders/periods.spv.h"
#include "shaders/periods_texels.spv.h"
#include "shaders/transform.spv.h"
#include "shaders/transform_texels.spv.h"

/// As in shaders/transform.comp.
typedef enum {
  MODE_MAGNITUDE = JOB_MAGNITUDE,
  MODE_PHASE = JOB_PHASE,
  MODE_REASSIGNED = JOB_REASSIGNED,
  MODE_TAPERED_POWER,
  MODE_PADDED_POWER,
  MODE_LAGS,
} TransformMode;

/// The specialisation constants of shaders/job.glsl, in the order of their ids.
typedef struct {
  uint32_t group_size;
  uint32_t size;
  uint32_t points;
  VkBool32 stereo;
  uint32_t mode;
} Constants;

enum {
  CONSTANT_COUNT = sizeof(Constants) / sizeof(uint32_t),
  POINTS_EACH = 16,      ///< Of an FFT, for one invocation
  MAX_POINTS = 4096,     ///< Three passes of radix 16
  LEAST_GROUP_SIZE = 64, ///< The widest hardware runs this many in step; every device allows it
};

bool kernels_create(Device* device, Kernels* kernels) {
  VkDescriptorSetLayoutBinding bindings[BINDING_COUNT];
  for (uint32_t i = 0; i < BINDING_COUNT; ++i) {
    bindings[i] =
        (VkDescriptorSetLayoutBinding){i, binding_type(i), 1, VK_SHADER_STAGE_COMPUTE_BIT, NULL};
  }
  const VkDescriptorSetLayoutCreateInfo set = {
      .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
      .bindingCount = BINDING_COUNT,
      .pBindings = bindings};
  const VkPushConstantRange push = {VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(JobRange)};
  const VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                             .setLayoutCount = 1,
                                             .pSetLayouts = &kernels->set_layout,
                                             .pushConstantRangeCount = 1,
                                             .pPushConstantRanges = &push};
  return DEVICE_CREATE(device, CreateDescriptorSetLayout, &set, &kernels->set_layout) &&
         DEVICE_CREATE(device, CreatePipelineLayout, &layout, &kernels->layout);
}

void kernels_destroy(Device* device, Kernels* kernels) {
  for (int shape = 0; shape < JOB_SHAPE_COUNT; ++shape) {
    for (int pass = 0; pass < PASS_COUNT; ++pass) {
      device->vk.DestroyPipeline(device->handle, kernels->of_shape[shape][pass].pipeline, NULL);
    }
  }
  device->vk.DestroyPipelineLayout(device->handle, kernels->layout, NULL);
  device->vk.DestroyDescriptorSetLayout(device->handle, kernels->set_layout, NULL);
}

typedef struct {
  const uint32_t* words;
  size_t size;
} Shader;

#define SPIRV(name) ((Shader){name##_spirv, sizeof name##_spirv})
#define SHADER(device, name) ((device)->has_short_texel_view ? SPIRV(name) : SPIRV(name##_texels))

static bool compile(Device* device, VkPipelineLayout layout, Shader shader, Constants constants,
                    VkPipeline* pipeline) {
  const VkShaderModuleCreateInfo source = {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                           .codeSize = shader.size,
                                           .pCode = shader.words};
  VkShaderModule module = VK_NULL_HANDLE;
  if (!DEVICE_CREATE(device, CreateShaderModule, &source, &module)) {
    return false;
  }
  VkSpecializationMapEntry entries[CONSTANT_COUNT];
  for (uint32_t id = 0; id < CONSTANT_COUNT; ++id) {
    entries[id] = (VkSpecializationMapEntry){id, id * (uint32_t)sizeof id, sizeof id};
  }
  const VkSpecializationInfo special = {CONSTANT_COUNT, entries, sizeof constants, &constants};
  const VkComputePipelineCreateInfo info = {
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .module = module,
                .pName = "main",
                .pSpecializationInfo = &special},
      .layout = layout};
  const bool compiled = VULKAN_TRY(&device->vk, CreateComputePipelines, device->handle,
                                   VK_NULL_HANDLE, 1, &info, NULL, pipeline);
  device->vk.DestroyShaderModule(device->handle, module, NULL);
  return compiled;
}

/// The largest FFT that one workgroup can do. Vulkan's least limits allow 2048 points.
static uint32_t largest_points(const VkPhysicalDeviceLimits* limits) {
  const bool fits = limits->maxComputeSharedMemorySize >= 2 * sizeof(float) * MAX_POINTS &&
                    limits->maxComputeWorkGroupInvocations >= MAX_POINTS / POINTS_EACH &&
                    limits->maxComputeWorkGroupSize[0] >= MAX_POINTS / POINTS_EACH;
  return fits ? MAX_POINTS : MAX_POINTS / 2;
}

/// For the shaders that are built on shaders/fft.glsl.
static bool compile_fft(Device* device, VkPipelineLayout layout, Shader shader, Constants constants,
                        Kernel* kernel) {
  const uint32_t largest = largest_points(&device->properties.limits);
  constants.points = constants.size / 2 < largest ? constants.size / 2 : largest;
  const uint32_t team = constants.points / POINTS_EACH;
  constants.group_size = team > LEAST_GROUP_SIZE ? team : LEAST_GROUP_SIZE;
  kernel->jobs_in_group = constants.group_size / team;
  kernel->groups_in_job = constants.size / 2 / constants.points;
  return compile(device, layout, shader, constants, &kernel->pipeline);
}

bool kernels_compile(Device* device, Kernels* kernels, JobShape shape) {
  Kernel* const passes = kernels->of_shape[job_shape_index(shape)];
  VkPipelineLayout layout = kernels->layout;
  Constants constants = {.group_size = LEAST_GROUP_SIZE,
                         .size = shape.size,
                         .stereo = shape.stereo,
                         .mode = (uint32_t)shape.kind};
  switch (shape.kind) {
  case JOB_PERIODS:
    return compile_fft(device, layout, SHADER(device, periods), constants, &passes[0]);
  case JOB_METERS:
    constants.mode = MODE_TAPERED_POWER;
    passes[1] = (Kernel){.jobs_in_group = 1, .groups_in_job = 1};
    return compile_fft(device, layout, SHADER(device, transform), constants, &passes[0]) &&
           compile(device, layout, SHADER(device, meters), constants, &passes[1].pipeline);
  case JOB_AUTOCORRELATION:
    constants.size *= 2;
    constants.mode = MODE_PADDED_POWER;
    return compile_fft(device, layout, SHADER(device, transform), constants, &passes[0]) &&
           compile_fft(device, layout, SHADER(device, transform),
                       (Constants){.size = constants.size, .mode = MODE_LAGS}, &passes[1]);
  default:
    return compile_fft(device, layout, SHADER(device, transform), constants, &passes[0]);
  }
}
