// Preloaded by scripts/sanitise. The Vulkan loader unloads a driver with its last instance, after
// which LeakSanitizer takes what the driver's globals held for leaks, and cannot name their source.
#include <dlfcn.h>

__attribute__((visibility("default"))) int dlclose(void* handle) {
  (void)handle;
  return 0;
}
