#include "plugin/vulkan/device.h"

#include "plugin/vulkan/instance.h"

enum { MAX_QUEUE_FAMILIES = 16 };

/// A queue without graphics does not wait behind the desktop's drawing.
static bool choose_queue_family(Device* device) {
  VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
  uint32_t count = MAX_QUEUE_FAMILIES;
  device->vk.GetPhysicalDeviceQueueFamilyProperties(device->physical, &count, families);
  bool found = false;
  for (uint32_t i = 0; i < count; ++i) {
    if (families[i].queueFlags & VK_QUEUE_COMPUTE_BIT) {
      const bool compute_only = !(families[i].queueFlags & VK_QUEUE_GRAPHICS_BIT);
      device->queue_family = compute_only || !found ? i : device->queue_family;
      found = true;
      if (compute_only) {
        break;
      }
    }
  }
  return found || vulkan_fail(&device->vk, "the Vulkan device cannot compute");
}

bool device_open(Device* device, VulkanInstance* instance, size_t index) {
  ++instance->holders;
  device->instance = instance;
  device->vk = instance->vk;
  device->physical = instance->devices[index];
  Vulkan* const vk = &device->vk;
  if (!vulkan_ok(vk) || !choose_queue_family(device)) {
    return false;
  }
  vk->GetPhysicalDeviceProperties(device->physical, &device->properties);
  vk->GetPhysicalDeviceMemoryProperties(device->physical, &device->memory);

  const float priority = 0.5F;
  const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                         .queueFamilyIndex = device->queue_family,
                                         .queueCount = 1,
                                         .pQueuePriorities = &priority};
  const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                   .queueCreateInfoCount = 1,
                                   .pQueueCreateInfos = &queue};
  VkDevice handle = NULL;
  if (!VULKAN_TRY(vk, CreateDevice, device->physical, &info, NULL, &handle)) {
    return false;
  }
  if (!vulkan_load_device_functions(vk, handle)) {
    if (vk->DestroyDevice) {
      vk->DestroyDevice(handle, NULL);
    }
    return false;
  }
  device->handle = handle;
  vk->GetDeviceQueue(handle, device->queue_family, 0, &device->queue);
  return true;
}

void device_close(Device* device) {
  if (device->handle) {
    device->vk.DestroyDevice(device->handle, NULL);
  }
  vulkan_instance_release(device->instance);
}
