// Which shaders do a kind of job.
#pragma once

#include "plugin/jobs/job.h"

#include <stddef.h>

typedef struct {
  const uint32_t* words;
  size_t bytes;
} Spirv;

/// Both forms of shaders/job.glsl.
typedef struct {
  const char* name;
  Spirv reading_buffers;
  Spirv reading_texels;
} Shader;

/// Of shaders/NAME.comp, in the one file that includes NAME.spv.h and NAME_texels.spv.h.
#define SPIRV(array)                                                                               \
  { (array), sizeof(array) }
#define SHADER(name)                                                                               \
  { #name, SPIRV(name##_spirv), SPIRV(name##_texels_spirv) }

/// The widest hardware runs this many invocations in step. Every device allows twice as many.
enum { LEAST_GROUP_SIZE = 64 };

/// One dispatch. `size`, `stereo` and `mode` become the constants of shaders/job.glsl.
typedef struct {
  const Shader* shader; ///< NULL for a pass that the kind lacks
  uint32_t size;
  bool stereo;
  uint32_t mode;
  /// 0 for a shader that is built on shaders/fft.glsl, whose teams follow from `size` and the
  /// device. Any other gets `groups_in_job` workgroups of so many invocations for each job.
  uint32_t group_size;
  uint32_t groups_in_job;
} Pass;

/// Each pass reads what those before it left in scratch.
enum { PASS_COUNT = 3 };

typedef struct {
  /// `passes` starts as all zeros.
  void (*plan)(JobShape shape, Pass passes[PASS_COUNT]);
} VulkanJob;

#define DECLARE(kind) extern const VulkanJob kind##_VULKAN;
JOB_KINDS(DECLARE)
#undef DECLARE
