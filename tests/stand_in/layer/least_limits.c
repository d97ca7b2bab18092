// A Vulkan layer that reports the least compute limits that a device may have. It serves one
// instance and one device at a time.
#include <string.h>

#include <vulkan/vk_layer.h>

static PFN_vkGetInstanceProcAddr next_for_instance;
static PFN_vkGetDeviceProcAddr next_for_device;
static PFN_vkGetPhysicalDeviceProperties next_get_properties;
static PFN_vkCreateDevice next_create_device;

static void get_properties(VkPhysicalDevice device, VkPhysicalDeviceProperties* properties) {
  next_get_properties(device, properties);
  VkPhysicalDeviceLimits* const limits = &properties->limits;
  limits->maxComputeSharedMemorySize = 16384;
  limits->maxComputeWorkGroupInvocations = 128;
  limits->maxComputeWorkGroupSize[0] = limits->maxComputeWorkGroupSize[1] = 128;
  limits->maxComputeWorkGroupSize[2] = 64;
  limits->maxPushConstantsSize = 128;
  limits->maxTexelBufferElements = 65536;
  limits->maxPerStageDescriptorStorageBuffers = 4;
  limits->minStorageBufferOffsetAlignment = limits->minTexelBufferOffsetAlignment = 256;
}

/// The loader's link to the next layer. The instance's and the device's begin alike.
static void* find_link(const void* chain, VkStructureType type) {
  const VkLayerInstanceCreateInfo* link = chain;
  while (link->sType != type || link->function != VK_LAYER_LINK_INFO) {
    link = link->pNext;
  }
  return (void*)link;
}

static VkResult create_instance(const VkInstanceCreateInfo* info,
                                const VkAllocationCallbacks* allocator, VkInstance* instance) {
  VkLayerInstanceCreateInfo* const link =
      find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_INSTANCE_CREATE_INFO);
  next_for_instance = link->u.pLayerInfo->pfnNextGetInstanceProcAddr;
  link->u.pLayerInfo = link->u.pLayerInfo->pNext;
  const VkResult result = ((PFN_vkCreateInstance)next_for_instance(NULL, "vkCreateInstance"))(
      info, allocator, instance);
  if (result == VK_SUCCESS) {
    next_create_device = (PFN_vkCreateDevice)next_for_instance(*instance, "vkCreateDevice");
    next_get_properties = (PFN_vkGetPhysicalDeviceProperties)next_for_instance(
        *instance, "vkGetPhysicalDeviceProperties");
  }
  return result;
}

static VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo* info,
                              const VkAllocationCallbacks* allocator, VkDevice* device) {
  VkLayerDeviceCreateInfo* const link =
      find_link(info->pNext, VK_STRUCTURE_TYPE_LOADER_DEVICE_CREATE_INFO);
  next_for_device = link->u.pLayerInfo->pfnNextGetDeviceProcAddr;
  link->u.pLayerInfo = link->u.pLayerInfo->pNext;
  return next_create_device(physical, info, allocator, device);
}

static PFN_vkVoidFunction find_for_device(VkDevice device, const char* name) {
  return strcmp(name, "vkGetDeviceProcAddr") ? next_for_device(device, name)
                                             : (PFN_vkVoidFunction)find_for_device;
}

static PFN_vkVoidFunction find_for_instance(VkInstance instance, const char* name) {
  return !strcmp(name, "vkGetInstanceProcAddr")           ? (PFN_vkVoidFunction)find_for_instance
         : !strcmp(name, "vkCreateInstance")              ? (PFN_vkVoidFunction)create_instance
         : !strcmp(name, "vkCreateDevice")                ? (PFN_vkVoidFunction)create_device
         : !strcmp(name, "vkGetPhysicalDeviceProperties") ? (PFN_vkVoidFunction)get_properties
                                                          : next_for_instance(instance, name);
}

__attribute__((visibility("default"))) VkResult
vkNegotiateLoaderLayerInterfaceVersion(VkNegotiateLayerInterface* pVersionStruct) {
  pVersionStruct->loaderLayerInterfaceVersion = 2;
  pVersionStruct->pfnGetInstanceProcAddr = find_for_instance;
  pVersionStruct->pfnGetDeviceProcAddr = find_for_device;
  return VK_SUCCESS;
}
