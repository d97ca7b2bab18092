// Preloaded into a test program, this leaves out its tests on Vulkan, for a system with no driver.
#include "tests/support/testing.h"

__attribute__((constructor)) static void skip_vulkan(void) {
  cmocka_set_skip_filter("*Vulkan*");
}
