// Vulkan that is absent, goes away, or computes wrongly.
#include "tests/faults/trouble.h"
#include "tests/stand_in/hardware.h"
#include "tests/stand_in/imports.h"
#include "tests/stand_in/vulkan_faults.h"

#include <dlfcn.h>
#include <stdlib.h>

static void* open_nothing(const char* name, int flags) {
  (void)name, (void)flags;
  return NULL;
}

TEST(there_may_be_no_loader) {
  assert_true(REDIRECT(PLUGIN_BINARY, dlopen, open_nothing));
  Rig* const rig = trouble_rig(false);
  assert_renders(rig);
  imports_redirect(PLUGIN_BINARY, "dlopen", (AnyFunction)dlopen);
  assert_fell_back(rig, "libvulkan.so.1, is not installed");
}

TEST(a_driver_may_find_none_of_its_hardware) {
  vulkan_fault_set((VulkanFault){FAULT_RESULT, "vkEnumeratePhysicalDevices",
                                 .result = VK_ERROR_INITIALIZATION_FAILED});
  Rig* const rig = trouble_rig(false);
  assert_renders(rig);
  assert_fell_back(rig, "Vulkan found no device");
}

TEST(the_device_may_be_lost_with_either_lane_in_flight) {
  for (unsigned run = 0; run < 4; ++run) {
    Rig* const rigs[] = {trouble_rig(false), trouble_rig(false)};
    rig_set(rigs[0], PORT_TRACK_PITCH, 1); // A block then takes two batches
    assert_renders(rigs[0]);
    assert_string_equal(status_reason(rigs[0]), "");
    vulkan_fault_set((VulkanFault){FAULT_RESULT, run / 2 ? "vkQueueSubmit" : "vkWaitForFences",
                                   run % 2, true, VK_ERROR_DEVICE_LOST, 0});
    for (size_t i = 0; i < 2; ++i) {
      assert_renders(rigs[i]);
      assert_fell_back(rigs[i], "the Vulkan device was lost");
    }
    assert_near(rig_get(rigs[0], PORT_PITCH), 0.00917 * RIG_RATE, 0.5);
    end_trouble();
  }
}

static _Atomic float spoiling_factor;
static _Atomic float spoiling_offset;

static void spoil(float* values, size_t count) {
  const float factor = spoiling_factor;
  const float offset = spoiling_offset;
  for (size_t i = 0; i < count && i < 1 << 16; ++i) {
    values[i] = values[i] * factor + offset;
  }
}

static void spoil_results(float factor, float offset) {
  spoiling_factor = factor;
  spoiling_offset = offset;
}

static Rig* rig_with_spoiled_card(void) {
  static Hardware card;
  card = DISCRETE_CARD;
  card.spoil = spoil;
  hardware_pose(&card);
  return trouble_rig(false);
}

TEST(wrong_results_fail_the_self_test) {
  const float factors[] = {0, 1.01F, NAN};
  for (size_t i = 0; i < COUNT_OF(factors); ++i) {
    spoil_results(factors[i], 0);
    Rig* const rig = rig_with_spoiled_card();
    assert_renders(rig);
    assert_fell_back(rig, "wrong results in the self-test");
    end_trouble();
  }
}

TEST(rubbish_after_the_self_test_is_not_followed) {
  const float offsets[] = {NAN, INFINITY, 1e9F, -1e9F};
  for (size_t i = 0; i < COUNT_OF(offsets); ++i) {
    spoil_results(1, 0);
    Rig* const rig = rig_with_spoiled_card();
    rig_set(rig, PORT_TRACK_PITCH, 1);
    assert_renders(rig);
    assert_string_equal(status_reason(rig), "");
    spoil_results(1, offsets[i]);
    assert_renders(rig);
    assert_fell_back(rig, "impossible results");
    end_trouble();
  }
}

/// Last, since it leaves the environment without one.
TEST(there_may_be_no_driver) {
  setenv("VK_DRIVER_FILES", BUILD_DIR "/no_such_driver.json", 1);
  Rig* const rig = trouble_rig(false);
  assert_renders(rig);
  assert_fell_back(rig, "no Vulkan driver is installed");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      ON_VULKAN(there_may_be_no_loader),
      ON_VULKAN(a_driver_may_find_none_of_its_hardware),
      ON_VULKAN(the_device_may_be_lost_with_either_lane_in_flight),
      ON_VULKAN(wrong_results_fail_the_self_test),
      ON_VULKAN(rubbish_after_the_self_test_is_not_followed),
      ON_VULKAN(there_may_be_no_driver),
  };
  return cmocka_run_group_tests(tests, trouble_open, rig_close);
}
