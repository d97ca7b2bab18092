// The inside of a VulkanInstance, from which devices are opened.
#pragma once

#include "plugin/vulkan/loader.h"

enum { MAX_PHYSICAL_DEVICES = 16 };

struct VulkanInstance {
  Vulkan vk;
  VkPhysicalDevice devices[MAX_PHYSICAL_DEVICES];
  unsigned holders; ///< Its maker, and each open device
};
