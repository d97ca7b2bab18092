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
  /// Why none can be used, as a phrase; empty if one can.
  char problem[VULKAN_TEXT_SIZE];
} VulkanDeviceList;

/// Loads the drivers, which takes about 100 ms. [thread-safe]
void vulkan_list_devices(VulkanDeviceList* list);

/// Whether HOPSCOPE_DEVICE forbids loading Vulkan at all. [thread-safe]
bool vulkan_is_switched_off(void);
#define VULKAN_SWITCHED_OFF "HOPSCOPE_DEVICE is none"
