// Records work into a lane that has begun.
#pragma once

#include "plugin/vulkan/lane.h"

/// Uploads the batch, and records one dispatch for each pass of each shape in it.
bool commands_run_batch(Device* device, const Kernels* kernels, Lane* lane, const Batch* batch);

/// Copies `size` bytes for shaders to read.
void commands_copy(Device* device, const Lane* lane, const Buffer* from, const Buffer* to,
                   VkDeviceSize size);
