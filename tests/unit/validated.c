#include "tests/unit/validated.h"

#include "tests/stand_in/imports.h"
#include "tests/stand_in/vulkan.h"

int validated_open(void** state) {
  (void)state;
  vulkan_stand_in(THIS_PROGRAM);
  return 0;
}

int validated_end_test(void** state) {
  (void)state;
  return !vulkan_reset();
}
