// Records work into a lane that has begun.
#pragma once

#include "plugin/vulkan/lane.h"

/// Uploads a batch, and says where the jobs of each shape lie.
bool commands_upload(Device* device, const Kernels* kernels, Lane* lane, const Batch* batch,
                     JobRange ranges[JOB_SHAPE_COUNT]);

/// One dispatch for each pass of each shape that was uploaded.
void commands_compute(Device* device, const Kernels* kernels, const Lane* lane,
                      const JobRange ranges[JOB_SHAPE_COUNT]);

/// Copies spans to the same places in another buffer, for shaders to read.
void commands_copy(Device* device, const Lane* lane, const Buffer* from, const Buffer* to,
                   const Span* spans, uint32_t count);
