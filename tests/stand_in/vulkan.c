#include "tests/stand_in/vulkan.h"

#include "tests/stand_in/hardware.h"
#include "tests/stand_in/imports.h"
#include "tests/stand_in/vulkan_faults.h"

#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

VulkanSeen vulkan_seen;

/// The code under test has one instance at a time.
static _Atomic(VkDebugUtilsMessengerEXT) messenger;

void vulkan_complain(const char* text) {
  fprintf(stderr, "Vulkan complaint: %s\n", text);
  ++vulkan_seen.complaints;
}

static VkBool32 on_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                           VkDebugUtilsMessageTypeFlagsEXT type,
                           const VkDebugUtilsMessengerCallbackDataEXT* data, void* context) {
  (void)severity, (void)type, (void)context;
  vulkan_complain(data->pMessage);
  return VK_FALSE;
}

static VkResult create_instance(const VkInstanceCreateInfo* asked,
                                const VkAllocationCallbacks* allocator, VkInstance* instance) {
  const VkDebugUtilsMessengerCreateInfoEXT listener = {
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT |
                         VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT |
                     VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
      .pfnUserCallback = on_message};
  const VkValidationFeatureEnableEXT synchronisation =
      VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
  const VkValidationFeaturesEXT features = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                            .pNext = &listener,
                                            .enabledValidationFeatureCount = 1,
                                            .pEnabledValidationFeatures = &synchronisation};
  // The limits are lowered beneath the validation layer, so that it holds shaders to them.
  const char* const layers[] = {"VK_LAYER_KHRONOS_validation", "VK_LAYER_HOPSCOPE_least_limits"};
  const char* const extensions[] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME,
                                    VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
  if (asked->pNext || asked->enabledLayerCount || asked->enabledExtensionCount) {
    vulkan_complain("the stand-in does not pass on layers or extensions");
  }
  VkInstanceCreateInfo info = *asked;
  info.pNext = &features;
  info.enabledLayerCount = hardware_posed()->has_least_limits ? 2 : 1;
  info.ppEnabledLayerNames = layers;
  info.enabledExtensionCount = 2;
  info.ppEnabledExtensionNames = extensions;
  const VkResult result = vkCreateInstance(&info, allocator, instance);
  if (result == VK_ERROR_LAYER_NOT_PRESENT) {
    vulkan_complain("a layer that the tests need is not installed");
  } else if (result == VK_SUCCESS) {
    VkDebugUtilsMessengerEXT made = VK_NULL_HANDLE;
    ((PFN_vkCreateDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
        *instance, "vkCreateDebugUtilsMessengerEXT"))(*instance, &listener, NULL, &made);
    messenger = made;
    ++vulkan_seen.instances_made;
  }
  return result;
}

static void destroy_instance(VkInstance instance, const VkAllocationCallbacks* allocator) {
  ((PFN_vkDestroyDebugUtilsMessengerEXT)vkGetInstanceProcAddr(
      instance, "vkDestroyDebugUtilsMessengerEXT"))(instance, messenger, NULL);
  vkDestroyInstance(instance, allocator);
  ++vulkan_seen.instances_destroyed;
}

static VkResult submit(VkQueue queue, uint32_t count, const VkSubmitInfo* info, VkFence fence) {
  ++vulkan_seen.submits;
  return vkQueueSubmit(queue, count, info, fence);
}

static PFN_vkVoidFunction find_for_device(VkDevice device, const char* name);

static PFN_vkVoidFunction wrapped(const char* name, PFN_vkVoidFunction function) {
  static const Override own[] = {OVERRIDE(vkCreateInstance, create_instance),
                                 OVERRIDE(vkDestroyInstance, destroy_instance),
                                 OVERRIDE(vkQueueSubmit, submit),
                                 OVERRIDE(vkGetDeviceProcAddr, find_for_device),
                                 {0}};
  const Override* const tables[] = {own, DEVICE_OVERRIDES, MEMORY_OVERRIDES, NULL};
  for (const Override* const* table = tables; *table; ++table) {
    for (const Override* entry = *table; entry->name; ++entry) {
      function = strcmp(entry->name, name) ? function : entry->function;
    }
  }
  return vulkan_fault_wrap(name, function);
}

static PFN_vkVoidFunction find_for_device(VkDevice device, const char* name) {
  return wrapped(name, vkGetDeviceProcAddr(device, name));
}

static PFN_vkVoidFunction find_for_instance(VkInstance instance, const char* name) {
  return wrapped(name, vkGetInstanceProcAddr(instance, name));
}

static void* find_symbol(void* library, const char* name) {
  (void)library;
  return strcmp(name, "vkGetInstanceProcAddr") ? NULL : (void*)find_for_instance;
}

void vulkan_stand_in(const char* binary) {
  setenv("VK_ADD_LAYER_PATH", BUILD_DIR "/tests/stand_in/layer", 1);
  if (!REDIRECT(binary, dlsym, find_symbol)) {
    abort();
  }
}

bool vulkan_reset(void) {
  if (vulkan_seen.instances_made != vulkan_seen.instances_destroyed) {
    vulkan_complain("an instance was not destroyed");
  }
  const bool is_clean = !vulkan_seen.complaints;
  vulkan_fault_set((VulkanFault){0});
  hardware_pose(NULL);
  vulkan_seen = (VulkanSeen){0};
  return is_clean;
}
