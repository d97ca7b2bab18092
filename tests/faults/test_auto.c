// `backend` on auto, with a device that poses as hardware.
#include "tests/faults/trouble.h"
#include "tests/stand_in/clock.h"
#include "tests/stand_in/drm_folder.h"
#include "tests/stand_in/hardware.h"
#include "tests/stand_in/vulkan_faults.h"

#include <string.h>

enum { BLOCK = 8192, HOP = 32 };

static const Hardware CARD = {.devices = {{"Posed card", VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU}}};

/// Renders flat out until the reason is this one. Every frame must come, whoever computes it.
static void render_until(Rig* rig, const float* noise, int64_t* next_frame, const char* reason) {
  for (bool has_come = false; !has_come;) {
    rig_forget(rig);
    rig_run(rig, noise, NULL, BLOCK);
    for (size_t i = 0; i < rig->spectra.count; ++i, *next_frame += HOP) {
      assert_int_equal(rig->spectra.items[i].position, *next_frame);
    }
    has_come = rig_count(rig, rig->uris->hs_Status) && !strcmp(status_reason(rig), reason);
  }
}

TEST(heavy_work_tries_the_gpu_and_leaves_a_slow_one_with_no_frame_lost) {
  hardware_pose(&CARD);
  vulkan_fault_set((VulkanFault){FAULT_SLEEP, "vkWaitForFences", .lasts = true, .seconds = 0.1});
  Rig* const rig = trouble_rig(false);
  rig_set(rig, PORT_BACKEND, BACKEND_AUTO);
  rig_set(rig, PORT_HOP, HOP);
  rig_set(rig, PORT_SEND_SPECTRUM, SPECTRUM_REASSIGNED);
  const float* const noise = rig_noise(BLOCK, 0.1, 1);
  int64_t next_frame = 0;
  render_until(rig, noise, &next_frame, "Vulkan is starting");
  render_until(rig, noise, &next_frame, "the GPU was slower than the CPU");
  assert_true(vulkan_seen.devices_made == 1 && rig_get(rig, PORT_DROPPED) == 0);
  assert_string_equal(rig_log(), "");
}

TEST(a_tuner_lets_a_laptop_s_card_sleep) {
  drm_folder_of((const DrmGpu*[]){&INTEL_INTEGRATED, &SLEEPING_NVIDIA, NULL});
  drm_folder_stand_in();
  hardware_pose(&CARD);
  Rig* const rig = rig_new((RigOptions){.live = true});
  rig_set(rig, PORT_BACKEND, BACKEND_AUTO);
  const float* const sine = rig_sine(800, 0.01, 0.5);
  for (int block = 0; block < 200; ++block) {
    rig_run(rig, sine, NULL, 800);
    clock_pass(800 / RIG_RATE);
  }
  assert_int_equal(vulkan_seen.instances_made, 0);
}

TEST(an_unused_device_is_released_and_comes_back_from_the_same_instance) {
  Rig* const rig = trouble_rig(false);
  assert_renders(rig);
  rig_set(rig, PORT_BACKEND, BACKEND_CPU);
  assert_renders(rig);
  clock_pass(65);
  while (!vulkan_seen.devices_destroyed) {
    nap();
  }
  rig_set(rig, PORT_BACKEND, BACKEND_VULKAN);
  assert_renders(rig);
  assert_string_equal(status_reason(rig), "");
  assert_true(vulkan_seen.devices_made == 2 && vulkan_seen.instances_made == 1);
  assert_int_equal(vulkan_seen.instances_destroyed, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      ON_VULKAN(heavy_work_tries_the_gpu_and_leaves_a_slow_one_with_no_frame_lost),
      ON_VULKAN(a_tuner_lets_a_laptop_s_card_sleep),
      ON_VULKAN(an_unused_device_is_released_and_comes_back_from_the_same_instance),
  };
  return cmocka_run_group_tests(tests, trouble_open, rig_close);
}
