// Preloaded, this answers for Linux's i915 driver, so that Mesa compiles for an Intel GPU that is
// not there. Nothing can be run on it.
#include <dlfcn.h>
#include <errno.h>
#include <i915_drm.h>
#include <stdarg.h>
#include <stddef.h>
#include <sys/mman.h>
#include <xf86drm.h>

#define EXPORTED __attribute__((visibility("default")))

enum { INTEL = 0x8086, TIGER_LAKE = 0x9a49, COMMAND_PARSER_VERSION = 10 };

/// Mesa opens the render node, but every question to it comes here.
static drmDevicePtr the_device(void) {
  static drmPciBusInfo bus = {.dev = 2};
  static drmPciDeviceInfo chip = {.vendor_id = INTEL, .device_id = TIGER_LAKE};
  static char* nodes[DRM_NODE_MAX];
  static drmDevice device = {.nodes = nodes,
                             .available_nodes = 1 << DRM_NODE_RENDER,
                             .bustype = DRM_BUS_PCI,
                             .businfo.pci = &bus,
                             .deviceinfo.pci = &chip};
  nodes[DRM_NODE_PRIMARY] = nodes[DRM_NODE_RENDER] = "/dev/null";
  return &device;
}

EXPORTED int drmGetDevices2(uint32_t flags, drmDevicePtr devices[], int max_devices) {
  (void)flags;
  if (devices && max_devices) {
    devices[0] = the_device();
  }
  return 1;
}

EXPORTED int drmGetDevice2(int fd, uint32_t flags, drmDevicePtr* device) {
  (void)fd, (void)flags;
  *device = the_device();
  return 0;
}

EXPORTED void drmFreeDevice(drmDevicePtr* device) {
  (void)device;
}

EXPORTED void drmFreeDevices(drmDevicePtr devices[], int count) {
  (void)devices, (void)count;
}

/// It has every feature, but for those that would need more answers.
static int parameter(int name) {
  switch (name) {
  case I915_PARAM_CHIPSET_ID:
    return TIGER_LAKE;
  case I915_PARAM_CMD_PARSER_VERSION:
    return COMMAND_PARSER_VERSION;
  case I915_PARAM_PERF_REVISION:
  case I915_PARAM_HAS_EXEC_TIMELINE_FENCES:
    return 0;
  default:
    return 1;
  }
}

static int answer(unsigned long number, void* argument) {
  static uint32_t handles;
  if (number == _IOC_NR(DRM_IOCTL_I915_GETPARAM)) {
    const drm_i915_getparam_t* const question = argument;
    *question->value = parameter(question->param);
  } else if (number == _IOC_NR(DRM_IOCTL_I915_GEM_CREATE)) {
    ((struct drm_i915_gem_create*)argument)->handle = ++handles;
  } else if (number == _IOC_NR(DRM_IOCTL_I915_GEM_USERPTR)) {
    ((struct drm_i915_gem_userptr*)argument)->handle = ++handles;
  } else if (number == _IOC_NR(DRM_IOCTL_I915_GEM_CONTEXT_CREATE)) {
    ((struct drm_i915_gem_context_create*)argument)->ctx_id = ++handles;
  } else if (number == _IOC_NR(DRM_IOCTL_SYNCOBJ_CREATE)) {
    ((struct drm_syncobj_create*)argument)->handle = ++handles;
  } else if (number == _IOC_NR(DRM_IOCTL_I915_GEM_MMAP)) {
    struct drm_i915_gem_mmap* const mapping = argument;
    mapping->addr_ptr = (uintptr_t)mmap(NULL, mapping->size, PROT_READ | PROT_WRITE,
                                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  } else if (number == _IOC_NR(DRM_IOCTL_I915_QUERY)) {
    errno = EINVAL; // As an old kernel says, which makes Mesa use its own tables
    return -1;
  }
  return 0;
}

EXPORTED int ioctl(int fd, unsigned long request, ...) {
  va_list arguments;
  va_start(arguments, request);
  void* const argument = va_arg(arguments, void*);
  va_end(arguments);
  if (_IOC_TYPE(request) == DRM_IOCTL_BASE) {
    return answer(_IOC_NR(request), argument);
  }
  int (*const next)(int, unsigned long, ...) = dlsym(RTLD_NEXT, "ioctl");
  return next(fd, request, argument);
}
