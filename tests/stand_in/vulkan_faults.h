// Makes Vulkan calls fail, dawdle or hang. All is [thread-safe].
#pragma once

#include "tests/stand_in/vulkan.h"

typedef enum {
  FAULT_NONE,
  FAULT_RESULT,  ///< The call is not made, and gives `result`
  FAULT_SLOW,    ///< The call takes `seconds` of the plugin's clock
  FAULT_SLEEP,   ///< The call takes `seconds` of real time, and no processor time
  FAULT_PAUSE,   ///< The whole process is stopped for `seconds` during the call
  FAULT_HANG,    ///< The call waits for the next vulkan_fault_set(), while `seconds` rush by
  FAULT_MISSING, ///< The driver lacks the function
} FaultKind;

typedef struct {
  FaultKind kind;
  const char* function; ///< NULL is any that returns a VkResult
  unsigned spared;      ///< Such calls that go well first
  bool lasts;           ///< Otherwise it strikes once
  VkResult result;
  double seconds;
} VulkanFault;

void vulkan_fault_set(VulkanFault next);

/// Lets more time rush by while a call hangs.
void vulkan_fault_hurry(double seconds);

/// The function that the fault last struck, or NULL.
const char* vulkan_fault_victim(void);

/// For the stand-in's own parts.
PFN_vkVoidFunction vulkan_fault_wrap(const char* name, PFN_vkVoidFunction function);
