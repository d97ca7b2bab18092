#include "plugin/vulkan/loader.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/// NULL if it is not set or is empty.
static const char* wanted_device(void) {
  const char* const wanted = getenv("HOPSCOPE_DEVICE");
  return wanted && *wanted ? wanted : NULL;
}

bool vulkan_is_switched_off(void) {
  const char* const wanted = wanted_device();
  return wanted && !strcmp(wanted, "none");
}

static VulkanDeviceKind kind_of(VkPhysicalDeviceType type) {
  switch (type) {
  case VK_PHYSICAL_DEVICE_TYPE_CPU:
    return VULKAN_DEVICE_SOFTWARE;
  case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
    return VULKAN_DEVICE_INTEGRATED;
  case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
    return VULKAN_DEVICE_DISCRETE;
  default:
    return VULKAN_DEVICE_OTHER;
  }
}

/// One or two digits are an index; more, such as 4060, are part of a name.
static bool matches(const char* wanted, size_t index, const char* name) {
  const size_t digits = strspn(wanted, "0123456789");
  if (digits <= 2 && !wanted[digits]) {
    return strtoul(wanted, NULL, 10) == index;
  }
  return strcasestr(name, wanted);
}

VkPhysicalDevice vulkan_choose_device(Vulkan* vk, VulkanDeviceList* list) {
  VkPhysicalDevice devices[VULKAN_MAX_DEVICES];
  uint32_t count = VULKAN_MAX_DEVICES;
  *list = (VulkanDeviceList){0};
  if (!vulkan_ok(vk)) {
    return NULL;
  }
  // The loader reports drivers that found none of their hardware as a failure to initialise.
  const VkResult result = vk->EnumeratePhysicalDevices(vk->instance, &count, devices);
  if (result != VK_ERROR_INITIALIZATION_FAILED &&
      vulkan_check(vk, "vkEnumeratePhysicalDevices", result)) {
    list->count = count;
  }

  const char* const wanted = wanted_device();
  VkPhysicalDevice chosen = NULL;
  for (size_t i = 0; i < list->count; ++i) {
    VkPhysicalDeviceProperties properties;
    vk->GetPhysicalDeviceProperties(devices[i], &properties);
    snprintf(list->devices[i].name, VULKAN_TEXT_SIZE, "%s", properties.deviceName);
    list->devices[i].kind = kind_of(properties.deviceType);
    if ((!wanted || matches(wanted, i, list->devices[i].name)) &&
        (!chosen || list->devices[i].kind > list->devices[list->chosen].kind)) {
      list->chosen = i;
      chosen = devices[i];
    }
  }
  if (!list->count) {
    vulkan_fail(vk, "Vulkan found no device");
  } else if (!chosen) {
    vulkan_fail(vk, "no Vulkan device matches HOPSCOPE_DEVICE=%s", wanted);
  }
  return chosen;
}

void vulkan_list_devices(VulkanDeviceList* list) {
  Vulkan vk = {0};
  vulkan_open(&vk);
  vulkan_choose_device(&vk, list);
  memcpy(list->problem, vk.failure, sizeof list->problem);
  vulkan_close(&vk);
}
