// Makes the real Vulkan device pose as other hardware, and holds its user to what that demands.
#pragma once

#include "tests/stand_in/vulkan.h"

enum { MAX_POSED = 8 };

/// A list that is empty leaves that side of the device as it is.
typedef struct {
  struct {
    const char* name;
    VkPhysicalDeviceType type;
  } devices[MAX_POSED];
  VkQueueFlags queue_families[MAX_POSED];
  /// Host and device have separate copies of memory that is not coherent.
  VkMemoryPropertyFlags memory_types[MAX_POSED];
  bool has_least_limits; ///< 16 kB of shared memory, 128 invocations and 65536 texels
  /// May change what the host reads from such memory.
  void (*spoil)(float* values, size_t count);
} Hardware;

/// With video memory that the host cannot see, and nothing coherent that suits.
extern const Hardware DISCRETE_CARD;

/// While no instance exists. `hardware` must last; NULL is the real one.
void hardware_pose(const Hardware* hardware);

// For the stand-in's own parts:

const Hardware* hardware_posed(void);
VkPhysicalDevice hardware_real_device(VkPhysicalDevice device);
extern const Override DEVICE_OVERRIDES[];
extern const Override MEMORY_OVERRIDES[];
