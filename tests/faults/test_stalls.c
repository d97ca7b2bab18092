// A GPU that is slow, or never answers. The plugin's clock is moved on, so a wait with a limit ends
// at once, and one without hangs the test.
#include "tests/faults/trouble.h"
#include "tests/stand_in/clock.h"
#include "tests/stand_in/resources.h"
#include "tests/stand_in/vulkan_faults.h"

#include <string.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

// Just past the limits that docs/ports.md promises, and past the wait for Vulkan's thread to end
#define PAST_START_SECONDS 31.0
#define PAST_BATCH_SECONDS 3.5
#define PAST_END_SECONDS 11.0

static Rig* rig_on_vulkan(bool live) {
  Rig* const rig = trouble_rig(false);
  assert_renders(rig);
  assert_string_equal(status_reason(rig), "");
  rig->options.live = live;
  rig_set(rig, PORT_FREEWHEEL, live ? 0 : 1);
  return rig;
}

static void assert_live_audio_falls_back(Rig* rig, const char* reason) {
  const float* const noise = rig_noise(32, 0.1, 1);
  while (!strstr(status_reason(rig), reason)) {
    rig_play(rig, noise, NULL, 32);
    nap();
  }
  play_until_active(rig, BACKEND_CPU);
  assert_fell_back(rig, reason);
}

static void assert_cleanup_leaves_the_hang_behind(Rig* rig) {
  vulkan_fault_hurry(PAST_END_SECONDS);
  rig_free(rig);
  assert_true(resources_held());
  vulkan_fault_set((VulkanFault){0});
  wait_until_nothing_is_held();
  end_trouble();
}

TEST(a_start_may_hang) {
  const char* const calls[] = {"vkCreateInstance", "vkCreateComputePipelines"};
  for (size_t i = 0; i < COUNT_OF(calls); ++i) {
    vulkan_fault_set((VulkanFault){FAULT_HANG, calls[i], .seconds = PAST_START_SECONDS});
    Rig* const rig = trouble_rig(false);
    assert_renders(rig);
    assert_fell_back(rig, "Vulkan took too long to start");
    assert_cleanup_leaves_the_hang_behind(rig);
  }
}

TEST(a_batch_may_hang) {
  const char* const calls[] = {"vkQueueSubmit", "vkWaitForFences"};
  for (size_t i = 0; i < COUNT_OF(calls); ++i) {
    Rig* const rig = rig_on_vulkan(false);
    vulkan_fault_set((VulkanFault){FAULT_HANG, calls[i], .seconds = PAST_BATCH_SECONDS});
    assert_renders(rig);
    assert_fell_back(rig, "the Vulkan device stopped answering");
    assert_cleanup_leaves_the_hang_behind(rig);
  }
}

TEST(live_audio_flows_through_a_hang_and_analysis_resumes) {
  Rig* const rig = rig_on_vulkan(true);
  vulkan_fault_set((VulkanFault){FAULT_HANG, .function = "vkQueueSubmit"});
  const float* const noise = rig_noise(256, 0.1, 1);
  while (!vulkan_fault_victim()) {
    rig_play(rig, noise, NULL, 256);
    nap();
  }
  rig_play(rig, rig_noise(300000, 0.1, 1), NULL, 300000);
  vulkan_fault_hurry(PAST_BATCH_SECONDS);
  assert_live_audio_falls_back(rig, "the Vulkan device stopped answering");
  rig_forget(rig);
  while (!rig->spectra.count) {
    rig_play(rig, noise, NULL, 256);
    nap();
  }
  assert_true(rig->spectra.items[0].position > 250000);
  assert_cleanup_leaves_the_hang_behind(rig);
}

static void slow_down(void) {
  vulkan_fault_set((VulkanFault){FAULT_SLOW, "vkWaitForFences", .lasts = true, .seconds = 0.5});
}

TEST(a_slow_gpu_is_good_enough_for_rendering_but_not_live) {
  Rig* const rig = rig_on_vulkan(false);
  slow_down();
  for (int batch = 0; batch < 10; ++batch) {
    assert_renders(rig);
  }
  assert_string_equal(status_reason(rig), "");
  rig_set(rig, PORT_FREEWHEEL, 0);
  assert_live_audio_falls_back(rig, "too slow for live audio");
}

/// Live, in blocks that each wait for their frame.
static void play_frames(Rig* rig, size_t count) {
  const float* const noise = rig_noise(256, 0.1, 1);
  for (const size_t end = rig->spectra.count + count; rig->spectra.count < end;) {
    const size_t before = rig->spectra.count;
    for (rig_run(rig, noise, NULL, 256); rig->spectra.count == before; nap()) {
      rig_run(rig, noise, NULL, 0);
    }
  }
}

TEST(a_hang_holds_up_no_instance_on_the_cpu) {
  Rig* const stuck = rig_on_vulkan(true);
  Rig* const other = trouble_rig(true);
  rig_set(other, PORT_BACKEND, BACKEND_CPU);
  vulkan_fault_set((VulkanFault){FAULT_HANG, .function = "vkQueueSubmit"});
  rig_play(stuck, rig_noise(256, 0.1, 1), NULL, 256);
  while (!vulkan_fault_victim()) {
    nap();
  }
  play_frames(other, 3);
  assert_int_equal(rig_log_lines(), 0); // The GPU had not been given up yet
  vulkan_fault_set((VulkanFault){0});
}

TEST(a_late_gpu_costs_live_audio_no_frame) {
  Rig* const rig = rig_on_vulkan(true);
  vulkan_fault_set((VulkanFault){FAULT_HANG, "vkWaitForFences", .seconds = 0.3});
  play_frames(rig, 3);
  assert_string_equal(status_reason(rig), "the GPU is slow to answer");
  vulkan_fault_set((VulkanFault){0});
  while (*status_reason(rig)) {
    play_frames(rig, 1);
  }
  assert_near(rig_get(rig, PORT_DROPPED), 0, 0);
  assert_int_equal(rig_log_lines(), 0);
}

TEST(a_pause_of_the_whole_process_is_no_hang) {
  vulkan_fault_set((VulkanFault){FAULT_PAUSE, "vkCreateComputePipelines", .seconds = 3600});
  Rig* const rig = rig_on_vulkan(true);
  const double pauses[] = {4, 0.3};
  for (size_t i = 0; i < COUNT_OF(pauses); ++i) {
    vulkan_fault_set(
        (VulkanFault){FAULT_PAUSE, "vkWaitForFences", .lasts = true, .seconds = pauses[i]});
    play_frames(rig, 10);
  }
  assert_int_equal(rig_log_lines(), 0);
}

TEST(a_device_may_be_slow_to_wake) {
  Rig* const rig = rig_on_vulkan(false);
  clock_pass(5);
  vulkan_fault_set((VulkanFault){FAULT_SLOW, "vkQueueSubmit", .seconds = 8});
  assert_renders(rig);
  assert_string_equal(status_reason(rig), "");
}

/// The last test, as leaks are looked for before it rather than at the end.
TEST(a_fence_may_never_signal) {
#ifdef __SANITIZE_ADDRESS__
  __lsan_do_leak_check();
#endif
  Rig* const rig = rig_on_vulkan(false);
  vulkan_fault_set(
      (VulkanFault){FAULT_RESULT, "vkWaitForFences", .lasts = true, .result = VK_TIMEOUT});
  assert_renders(rig);
  assert_fell_back(rig, "the Vulkan device stopped answering");
  rig_free(rig);
  // A device that may still be working is left alone, on purpose.
  assert_int_equal(vulkan_seen.instances_made, ++vulkan_seen.instances_destroyed);
  end_trouble();
}

int main(void) {
  const struct CMUnitTest tests[] = {
      ON_VULKAN(a_start_may_hang),
      ON_VULKAN(a_batch_may_hang),
      ON_VULKAN(live_audio_flows_through_a_hang_and_analysis_resumes),
      ON_VULKAN(a_slow_gpu_is_good_enough_for_rendering_but_not_live),
      ON_VULKAN(a_hang_holds_up_no_instance_on_the_cpu),
      ON_VULKAN(a_late_gpu_costs_live_audio_no_frame),
      ON_VULKAN(a_pause_of_the_whole_process_is_no_hang),
      ON_VULKAN(a_device_may_be_slow_to_wake),
      ON_VULKAN(a_fence_may_never_signal),
  };
  return cmocka_run_group_tests(tests, trouble_open, rig_close);
}
