// A logical device with one compute queue.
#pragma once

#include "plugin/vulkan/device_list.h"
#include "plugin/vulkan/loader.h"

typedef struct {
  VulkanInstance* instance;
  Vulkan vk; ///< A copy of the instance's, so that a failure is this device's alone
  VkPhysicalDevice physical;
  VkPhysicalDeviceProperties properties;
  VkPhysicalDeviceMemoryProperties memory;
  VkDevice handle; ///< NULL unless all its functions are loaded
  VkQueue queue;
  uint32_t queue_family;
  bool has_short_texel_view; ///< Then shaders read storage buffers instead
} Device;

/// `device` starts as all zeros, and is closed whether or not this succeeds.
bool device_open(Device* device, VulkanInstance* instance, size_t index);
void device_close(Device* device);

/// Calls a vkCreate function. A failed one may leave rubbish in `*object`, so this clears it.
#define DEVICE_CREATE(device, name, info, object)                                                  \
  (VULKAN_TRY(&(device)->vk, name, (device)->handle, info, NULL, object) ||                        \
   (*(object) = VK_NULL_HANDLE, false))
