#include "plugin/vulkan/loader.h"

#include <dlfcn.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool vulkan_fail(Vulkan* vk, const char* format, ...) {
  if (vulkan_ok(vk)) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(vk->failure, sizeof vk->failure, format, arguments);
    va_end(arguments);
  }
  return false;
}

bool vulkan_check(Vulkan* vk, const char* function, VkResult result) {
  switch (result) {
  case VK_SUCCESS:
  case VK_INCOMPLETE:
    return true;
  case VK_ERROR_INCOMPATIBLE_DRIVER:
    return vulkan_fail(vk, "no Vulkan driver is installed");
  case VK_ERROR_DEVICE_LOST:
    return vulkan_fail(vk, "the Vulkan device was lost in %s", function);
  case VK_TIMEOUT:
    return vulkan_fail(vk, "the Vulkan device stopped answering");
  case VK_ERROR_OUT_OF_HOST_MEMORY:
  case VK_ERROR_OUT_OF_DEVICE_MEMORY:
    return vulkan_fail(vk, "%s ran out of memory", function);
  default:
    return vulkan_fail(vk, "%s failed with error %d", function, result);
  }
}

static PFN_vkVoidFunction required(Vulkan* vk, const char* name, PFN_vkVoidFunction function) {
  if (!function) {
    vulkan_fail(vk, "the Vulkan driver lacks %s", name);
  }
  return function;
}

bool vulkan_open(Vulkan* vk) {
  // Never closed: drivers leave threads and exit handlers behind.
  void* const library = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL);
  void* const entry = library ? dlsym(library, "vkGetInstanceProcAddr") : NULL;
  if (!entry) {
    return vulkan_fail(vk, "the Vulkan loader, libvulkan.so.1, is not installed");
  }
  PFN_vkGetInstanceProcAddr find = NULL;
  memcpy(&find, &entry, sizeof find);

  const PFN_vkCreateInstance create =
      (PFN_vkCreateInstance)required(vk, "vkCreateInstance", find(NULL, "vkCreateInstance"));
  const VkApplicationInfo application = {.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                         .pApplicationName = "Hopscope",
                                         .apiVersion = VK_API_VERSION_1_0};
  const VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                     .pApplicationInfo = &application};
  VkInstance instance = NULL;
  if (!create || !vulkan_check(vk, "vkCreateInstance", create(&info, NULL, &instance))) {
    return false;
  }
  vk->instance = instance;
#define LOAD(name) vk->name = (PFN_vk##name)required(vk, "vk" #name, find(instance, "vk" #name));
  VULKAN_INSTANCE_FUNCTIONS(LOAD)
#undef LOAD
  return vulkan_ok(vk);
}

void vulkan_close(Vulkan* vk) {
  if (vk->instance && vk->DestroyInstance) {
    vk->DestroyInstance(vk->instance, NULL);
  }
  vk->instance = NULL;
}

bool vulkan_load_device_functions(Vulkan* vk, VkDevice device) {
#define LOAD(name)                                                                                 \
  vk->name = (PFN_vk##name)required(vk, "vk" #name, vk->GetDeviceProcAddr(device, "vk" #name));
  VULKAN_DEVICE_FUNCTIONS(LOAD)
#undef LOAD
  return vulkan_ok(vk);
}
