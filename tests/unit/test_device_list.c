#include "plugin/vulkan/backend.h"
#include "plugin/vulkan/device_list.h"
#include "tests/stand_in/hardware.h"
#include "tests/support/testing.h"
#include "tests/unit/validated.h"

#include <stdlib.h>

static const Hardware WORKSTATION = {.devices = {
                                         {"llvmpipe", VK_PHYSICAL_DEVICE_TYPE_CPU},
                                         {"Virtio GPU", VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU},
                                         {"Intel UHD 630", VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU},
                                         {"Radeon RX 7600", VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU},
                                         {"GeForce RTX 4060", VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU},
                                     }};

static const VulkanDeviceList* list_with(const char* wanted) {
  static VulkanDeviceList list;
  hardware_pose(&WORKSTATION);
  setenv("HOPSCOPE_DEVICE", wanted, 1);
  vulkan_list_devices(&list);
  return &list;
}

TEST(the_first_of_the_best_kind_is_chosen) {
  const VulkanDeviceKind kinds[] = {VULKAN_DEVICE_SOFTWARE, VULKAN_DEVICE_OTHER,
                                    VULKAN_DEVICE_INTEGRATED, VULKAN_DEVICE_DISCRETE,
                                    VULKAN_DEVICE_DISCRETE};
  const VulkanDeviceList* const list = list_with("");
  assert_int_equal(list->count, COUNT_OF(kinds));
  for (size_t i = 0; i < list->count; ++i) {
    assert_string_equal(list->devices[i].name, WORKSTATION.devices[i].name);
    assert_int_equal(list->devices[i].kind, kinds[i]);
  }
  assert_int_equal(list->chosen, 3);
  assert_int_equal(list->thrifty, 2);
  assert_string_equal(list->problem, "");
}

TEST(an_index_or_part_of_a_name_picks_a_device) {
  assert_int_equal(list_with("0")->chosen, 0);
  assert_int_equal(list_with("4060")->chosen, 4);
  assert_int_equal(list_with("4060")->thrifty, 4);
  assert_int_equal(list_with("V")->chosen, 1);
  assert_int_equal(list_with("intel")->chosen, 2);
  vulkan_backend_free(vulkan_backend_new());
  assert_int_equal(vulkan_seen.posed_device, 2);
}

TEST(a_wish_that_cannot_be_met_is_explained) {
  assert_string_equal(list_with("5")->problem, "no Vulkan device matches HOPSCOPE_DEVICE=5");
  assert_string_equal(list_with("%s")->problem, "no Vulkan device matches HOPSCOPE_DEVICE=%s");
}

TEST(none_keeps_vulkan_from_starting) {
  assert_string_equal(list_with("none")->problem, "HOPSCOPE_DEVICE is none");
  assert_int_equal(vulkan_seen.instances_made, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      VALIDATED(the_first_of_the_best_kind_is_chosen),
      VALIDATED(an_index_or_part_of_a_name_picks_a_device),
      VALIDATED(a_wish_that_cannot_be_met_is_explained),
      VALIDATED(none_keeps_vulkan_from_starting),
  };
  return cmocka_run_group_tests(tests, validated_open, NULL);
}
