// The inside of a VulkanBackend, which the benchmark also needs for its timestamps.
#pragma once

#include "plugin/vulkan/backend.h"
#include "plugin/vulkan/lane.h"

struct VulkanBackend {
  Device device;
  Kernels kernels;
  Buffer tables;
  Buffer table_staging;
  Lane lanes[VULKAN_LANE_COUNT];
};
