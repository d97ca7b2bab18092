// What Linux says of the machine's GPUs. Unlike Vulkan's own listing, asking wakes none of them.
#pragma once

#include <stdbool.h>

#define DRM_CLASS_FOLDER "/sys/class/drm"

/// All false means that Linux shows none, as in some containers: Vulkan may still find one.
typedef struct {
  bool has_integrated;
  bool has_discrete;
  bool has_sleeper; ///< A discrete one is powered down now, and loading Vulkan would wake it
} GpuSurvey;

/// Reads a few small files under DRM_CLASS_FOLDER, or a folder made like it. [thread-safe]
GpuSurvey gpu_survey(const char* folder);
