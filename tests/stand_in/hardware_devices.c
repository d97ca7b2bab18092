// Posed devices and their queues. All of them are the first real device and its first queue.
#include "tests/stand_in/hardware.h"

#include <stdio.h>

const Hardware DISCRETE_CARD = {
    .devices = {{"Posed discrete card", VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU}},
    .queue_families = {VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT, VK_QUEUE_TRANSFER_BIT,
                       VK_QUEUE_COMPUTE_BIT},
    .memory_types = {VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_PROTECTED_BIT,
                     VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT | VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT |
                         VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                     VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT,
                     VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_CACHED_BIT},
};

static const Hardware REAL;
static const Hardware* posed = &REAL;
static VkPhysicalDevice real_device;
static char handles[MAX_POSED];

void hardware_pose(const Hardware* hardware) {
  posed = hardware ? hardware : &REAL;
}

const Hardware* hardware_posed(void) {
  return posed;
}

VkPhysicalDevice hardware_real_device(VkPhysicalDevice device) {
  return posed->devices[0].name ? real_device : device;
}

static unsigned index_of(VkPhysicalDevice device) {
  return posed->devices[0].name ? (unsigned)((const char*)device - handles) : 0;
}

static VkResult enumerate(VkInstance instance, uint32_t* count, VkPhysicalDevice* devices) {
  const uint32_t room = *count;
  const VkResult result = vkEnumeratePhysicalDevices(instance, count, devices);
  if (result == VK_SUCCESS && *count && posed->devices[0].name) {
    real_device = devices[0];
    for (*count = 0; *count < room && posed->devices[*count].name; ++*count) {
      devices[*count] = (VkPhysicalDevice)&handles[*count];
    }
  }
  return result;
}

static void get_properties(VkPhysicalDevice device, VkPhysicalDeviceProperties* properties) {
  vkGetPhysicalDeviceProperties(hardware_real_device(device), properties);
  if (posed->devices[0].name) {
    snprintf(properties->deviceName, sizeof properties->deviceName, "%s",
             posed->devices[index_of(device)].name);
    properties->deviceType = posed->devices[index_of(device)].type;
  }
}

static void get_families(VkPhysicalDevice device, uint32_t* count,
                         VkQueueFamilyProperties* families) {
  const uint32_t room = *count;
  vkGetPhysicalDeviceQueueFamilyProperties(hardware_real_device(device), count, families);
  for (uint32_t i = 0; i < room && posed->queue_families[i]; *count = ++i) {
    families[i] = families[0];
    families[i].queueFlags = posed->queue_families[i];
  }
}

static uint32_t real_family(uint32_t family) {
  if (family != vulkan_seen.queue_family) {
    vulkan_complain("the device was not made with this queue family");
  }
  return posed->queue_families[0] ? 0 : family;
}

static VkResult create_device(VkPhysicalDevice physical, const VkDeviceCreateInfo* asked,
                              const VkAllocationCallbacks* allocator, VkDevice* device) {
  VkDeviceQueueCreateInfo queue = asked->pQueueCreateInfos[0];
  VkDeviceCreateInfo info = *asked;
  ++vulkan_seen.devices_made;
  vulkan_seen.posed_device = index_of(physical);
  vulkan_seen.queue_family = queue.queueFamilyIndex;
  queue.queueFamilyIndex = real_family(queue.queueFamilyIndex);
  info.queueCreateInfoCount = 1;
  info.pQueueCreateInfos = &queue;
  return vkCreateDevice(hardware_real_device(physical), &info, allocator, device);
}

static void destroy_device(VkDevice device, const VkAllocationCallbacks* allocator) {
  vkDestroyDevice(device, allocator);
  ++vulkan_seen.devices_destroyed;
}

static void get_queue(VkDevice device, uint32_t family, uint32_t index, VkQueue* queue) {
  vkGetDeviceQueue(device, real_family(family), index, queue);
}

static VkResult create_pool(VkDevice device, const VkCommandPoolCreateInfo* asked,
                            const VkAllocationCallbacks* allocator, VkCommandPool* pool) {
  VkCommandPoolCreateInfo info = *asked;
  info.queueFamilyIndex = real_family(info.queueFamilyIndex);
  return vkCreateCommandPool(device, &info, allocator, pool);
}

const Override DEVICE_OVERRIDES[] = {
    OVERRIDE(vkEnumeratePhysicalDevices, enumerate),
    OVERRIDE(vkGetPhysicalDeviceProperties, get_properties),
    OVERRIDE(vkGetPhysicalDeviceQueueFamilyProperties, get_families),
    OVERRIDE(vkCreateDevice, create_device),
    OVERRIDE(vkDestroyDevice, destroy_device),
    OVERRIDE(vkGetDeviceQueue, get_queue),
    OVERRIDE(vkCreateCommandPool, create_pool),
    {0},
};
