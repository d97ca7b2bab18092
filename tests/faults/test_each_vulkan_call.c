// Every Vulkan call that can fail does so, one in each run of the plugin.
#include "tests/faults/trouble.h"
#include "tests/stand_in/hardware.h"
#include "tests/stand_in/vulkan_faults.h"

TEST(any_call_may_fail_and_no_frame_is_lost) {
  const VkResult errors[] = {VK_ERROR_OUT_OF_DEVICE_MEMORY, VK_ERROR_DEVICE_LOST, VK_ERROR_UNKNOWN};
  for (unsigned spared = 0;; ++spared) {
    hardware_pose(&DISCRETE_CARD); // It needs the most calls
    vulkan_fault_set(
        (VulkanFault){FAULT_RESULT, .spared = spared, .result = errors[spared % COUNT_OF(errors)]});
    Rig* const rig = trouble_rig(false);
    assert_renders(rig);
    if (!vulkan_fault_victim()) {
      assert_string_equal(status_reason(rig), "");
      assert_true(spared > 50);
      return;
    }
    assert_fell_back(rig, vulkan_fault_victim());
    end_trouble();
  }
}

TEST(a_driver_may_lack_a_function) {
  const char* const names[] = {"vkCreateInstance", "vkEnumeratePhysicalDevices", "vkCreateDevice",
                               "vkGetDeviceQueue", "vkWaitForFences"};
  for (size_t i = 0; i < COUNT_OF(names); ++i) {
    vulkan_fault_set((VulkanFault){FAULT_MISSING, .function = names[i]});
    Rig* const rig = trouble_rig(false);
    assert_renders(rig);
    assert_fell_back(rig, names[i]);
    end_trouble();
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      ON_VULKAN(any_call_may_fail_and_no_frame_is_lost),
      ON_VULKAN(a_driver_may_lack_a_function),
  };
  return cmocka_run_group_tests(tests, trouble_open, rig_close);
}
