#include "plugin/vulkan/device_list.h"

#include "plugin/vulkan/instance.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

_Static_assert((int)VULKAN_MAX_DEVICES == MAX_PHYSICAL_DEVICES, "a list has room for each device");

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

static void list_devices(VulkanInstance* instance, VulkanDeviceList* list) {
  Vulkan* const vk = &instance->vk;
  uint32_t count = VULKAN_MAX_DEVICES;
  // The loader reports drivers that found none of their hardware as a failure to initialise.
  const VkResult result = vk->EnumeratePhysicalDevices(vk->instance, &count, instance->devices);
  if (result != VK_ERROR_INITIALIZATION_FAILED &&
      vulkan_check(vk, "vkEnumeratePhysicalDevices", result)) {
    list->count = count;
  }
  for (size_t i = 0; i < list->count; ++i) {
    VkPhysicalDeviceProperties properties;
    vk->GetPhysicalDeviceProperties(instance->devices[i], &properties);
    snprintf(list->devices[i].name, VULKAN_TEXT_SIZE, "%s", properties.deviceName);
    list->devices[i].kind = kind_of(properties.deviceType);
  }
}

/// The first of the best kind up to `highest` among those that are wanted, or else the count.
static size_t best_device(const VulkanDeviceList* list, VulkanDeviceKind highest) {
  const char* const wanted = wanted_device();
  size_t best = list->count;
  for (size_t i = 0; i < list->count; ++i) {
    const VulkanDeviceKind kind = list->devices[i].kind;
    if ((!wanted || matches(wanted, i, list->devices[i].name)) && kind <= highest &&
        (best == list->count || kind > list->devices[best].kind)) {
      best = i;
    }
  }
  return best;
}

static void choose_device(Vulkan* vk, VulkanDeviceList* list) {
  const size_t best = best_device(list, VULKAN_DEVICE_DISCRETE);
  const size_t lesser = best_device(list, VULKAN_DEVICE_INTEGRATED);
  if (!list->count) {
    vulkan_fail(vk, "Vulkan found no device");
  } else if (best == list->count) {
    vulkan_fail(vk, "no Vulkan device matches HOPSCOPE_DEVICE=%s", wanted_device());
  } else {
    list->chosen = best;
    list->thrifty = lesser < list->count && list->devices[lesser].kind == VULKAN_DEVICE_INTEGRATED
                        ? lesser
                        : best;
  }
}

VulkanInstance* vulkan_instance_new(VulkanDeviceList* list) {
  *list = (VulkanDeviceList){.problem = "there was no memory for Vulkan"};
  VulkanInstance* const instance = calloc(1, sizeof *instance);
  if (!instance) {
    return NULL;
  }
  instance->holders = 1;
  if (vulkan_is_switched_off()) {
    vulkan_fail(&instance->vk, VULKAN_SWITCHED_OFF);
  } else if (vulkan_open(&instance->vk)) {
    list_devices(instance, list);
    choose_device(&instance->vk, list);
  }
  snprintf(list->problem, sizeof list->problem, "%s", instance->vk.failure);
  return instance;
}

void vulkan_instance_release(VulkanInstance* instance) {
  if (instance && !--instance->holders) {
    vulkan_close(&instance->vk);
    free(instance);
  }
}

void vulkan_list_devices(VulkanDeviceList* list) {
  vulkan_instance_release(vulkan_instance_new(list));
}
