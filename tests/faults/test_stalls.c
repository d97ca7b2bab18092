// A GPU that is slow, or never answers. The plugin's clock is moved on, so a wait with a limit ends
// at once, and one without hangs the test.
#include "tests/faults/trouble.h"
#include "tests/stand_in/clock.h"
#include "tests/stand_in/resources.h"
#include "tests/stand_in/vulkan_faults.h"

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

/// The engine logs at the end of a round, which live results do not wait for.
static void assert_live_audio_falls_back(Rig* rig, const char* reason) {
  play_until_active(rig, BACKEND_CPU);
  while (!rig_log_lines()) {
    nap();
  }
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

TEST(a_render_on_a_slow_gpu_may_not_hold_up_live_audio_on_the_cpu) {
  Rig* const rendering = rig_on_vulkan(false);
  Rig* const live = trouble_rig(true);
  rig_set(live, PORT_BACKEND, BACKEND_CPU);
  slow_down();
  const float* const noise = rig_noise(256, 0.1, 1);
  for (int block = 0; block < 1000 && !rig_log_lines(); ++block) {
    rig_run(live, noise, NULL, 256);
    rig_play(rendering, noise, NULL, 256);
  }
  rig_play(rendering, noise, NULL, 256);
  assert_fell_back(rendering, "too slow for live audio");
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
      ON_VULKAN(a_render_on_a_slow_gpu_may_not_hold_up_live_audio_on_the_cpu),
      ON_VULKAN(a_fence_may_never_signal),
  };
  return cmocka_run_group_tests(tests, trouble_open, rig_close);
}
