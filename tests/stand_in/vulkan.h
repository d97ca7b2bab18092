// Stands between the code under test and the Vulkan loader. A call goes through the faults, then
// the posed hardware, then the validation layer with synchronisation checks, and so to the driver.
#pragma once

#include <stdbool.h>
#include <stddef.h>

#include <vulkan/vulkan.h>

/// Once, before `binary` uses Vulkan. Without the validation layer, no instance can then be made.
void vulkan_stand_in(const char* binary);

/// Goes back to the real hardware and to no fault. False, with the reasons printed, if there were
/// complaints since the last call or an instance was left behind.
bool vulkan_reset(void);

/// What was seen since the reset. Read it while the code under test is not in Vulkan.
typedef struct {
  _Atomic unsigned instances_made;
  _Atomic unsigned instances_destroyed;
  _Atomic unsigned devices_made;
  _Atomic unsigned devices_destroyed;
  _Atomic unsigned submits;
  _Atomic unsigned flushes;
  _Atomic unsigned invalidations;
  _Atomic size_t bytes_flushed;
  _Atomic size_t bytes_invalidated;
  _Atomic unsigned memory_types; ///< A bit for each that was allocated
  _Atomic unsigned queue_family;
  _Atomic unsigned posed_device;
  _Atomic unsigned complaints;
} VulkanSeen;

extern VulkanSeen vulkan_seen;

// For the stand-in's own parts:

typedef struct {
  const char* name;
  PFN_vkVoidFunction function;
} Override;

/// In a table that ends with an empty entry.
#define OVERRIDE(name, function)                                                                   \
  { #name, (PFN_vkVoidFunction)(1 ? (function) : (name)) }

void vulkan_complain(const char* text);
