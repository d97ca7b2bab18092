// The Vulkan devices of this machine, and the choice among them.
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { VULKAN_MAX_DEVICES = 16, VULKAN_TEXT_SIZE = 256 };

typedef enum {
  VULKAN_DEVICE_SOFTWARE,
  VULKAN_DEVICE_OTHER,
  VULKAN_DEVICE_INTEGRATED,
  VULKAN_DEVICE_DISCRETE,
} VulkanDeviceKind;

typedef struct {
  size_t count;
  struct {
    char name[VULKAN_TEXT_SIZE];
    VulkanDeviceKind kind;
  } devices[VULKAN_MAX_DEVICES];
  /// The one that HOPSCOPE_DEVICE names or else the best, if there is no `problem`.
  size_t chosen;
  /// The same, but an integrated GPU before a discrete one, which may have to be kept awake.
  size_t thrifty;
  /// Why none can be used, as a phrase; empty if one can.
  char problem[VULKAN_TEXT_SIZE];
} VulkanDeviceList;

/// The loaded drivers. One thread at a time may use an instance and the back ends opened from it.
typedef struct VulkanInstance VulkanInstance;

/// Loads the drivers and lists their devices, which takes about 100 ms and may wake every GPU.
/// NULL only if out of memory, which `list` then also says.
VulkanInstance* vulkan_instance_new(VulkanDeviceList* list);

/// It is destroyed once its last back end has gone too. `instance` may be NULL.
void vulkan_instance_release(VulkanInstance* instance);

/// Both of those in one. [thread-safe]
void vulkan_list_devices(VulkanDeviceList* list);

/// Whether HOPSCOPE_DEVICE forbids loading Vulkan at all. [thread-safe]
bool vulkan_is_switched_off(void);
#define VULKAN_SWITCHED_OFF "HOPSCOPE_DEVICE is none"
