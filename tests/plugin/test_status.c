// Which back end works, and what hs:Status says about it.
#include "tests/plugin/window_side.h"
#include "tests/stand_in/hardware.h"

#include <stdlib.h>
#include <string.h>

enum { LENGTH = 4096 };

static const Hardware SOFTWARE = {.devices = {{"Posed software", VK_PHYSICAL_DEVICE_TYPE_CPU}}};

static Rig* sending_rig(BackendChoice backend, bool live) {
  Rig* const rig = rig_new((RigOptions){.may_fall_back = true, .live = live});
  rig_set(rig, PORT_BACKEND, (float)backend);
  rig_set(rig, PORT_TRACK_PITCH, 0);
  rig_set(rig, PORT_SEND_PITCH, 1);
  rig->block_length = LENGTH;
  return rig;
}

static void assert_status(Rig* rig, const char* device, const char* reason) {
  rig_play(rig, rig_noise(LENGTH, 0.1, 1), NULL, LENGTH);
  assert_string_equal(status_device(rig), device);
  assert_string_equal(status_reason(rig), reason);
  assert_near(rig_get(rig, PORT_ACTIVE_BACKEND), *reason ? BACKEND_CPU : BACKEND_VULKAN, 0);
  assert_string_equal(rig_log(), "");
}

TEST(auto_waits_for_no_driver_and_loads_none_for_a_little_work) {
  hardware_pose(&DISCRETE_CARD);
  Rig* const rig = sending_rig(BACKEND_AUTO, false);
  assert_status(rig, "CPU", "there is too little work for a GPU");
  rig->block_length = 128;
  assert_status(rig, "CPU", "the blocks are too small for a GPU");
  assert_int_equal(vulkan_seen.instances_made, 0);
}

TEST(a_software_device_is_only_used_when_asked_for) {
  hardware_pose(&SOFTWARE);
  Rig* const rig = sending_rig(BACKEND_VULKAN, false);
  assert_status(rig, "Posed software", "");
  assert_status(sending_rig(BACKEND_AUTO, false), "CPU", "no hardware GPU was found");
  rig_set(rig, PORT_BACKEND, BACKEND_CPU);
  assert_status(rig, "CPU", "the CPU back end is selected");
  assert_int_equal(rig_count(rig, rig->uris->hs_Status), 2);
}

TEST(vulkan_is_not_started_without_need) {
  Rig* const scanned = sending_rig(BACKEND_VULKAN, false);
  rig_run(scanned, rig_silence(0), NULL, 0);
  assert_status(sending_rig(BACKEND_CPU, false), "CPU", "the CPU back end is selected");
  setenv("HOPSCOPE_DEVICE", "none", 1);
  assert_status(scanned, "CPU", "HOPSCOPE_DEVICE is none");
  unsetenv("HOPSCOPE_DEVICE");
  assert_int_equal(vulkan_seen.instances_made, 0);
}

TEST(status_goes_once_to_whoever_listens) {
  Rig* const rig = rig_new((RigOptions){0});
  const float* const noise = rig_noise(LENGTH, 0.1, 1);
  rig_play(rig, noise, NULL, LENGTH);
  assert_int_equal(rig->message_count, 0);
  rig_set(rig, PORT_SEND_AUTOCORRELATION, 1);
  rig_play(rig, noise, NULL, LENGTH);
  rig_play(rig, noise, NULL, LENGTH);
  assert_int_equal(rig_count(rig, rig->uris->hs_Status), 1);
}

TEST(live_audio_moves_to_vulkan_once_it_is_ready) {
  hardware_pose(&SOFTWARE);
  Rig* const rig = sending_rig(BACKEND_VULKAN, true);
  play_until_active(rig, BACKEND_VULKAN);
  assert_string_equal(message_string(&rig->messages[0], rig->uris->hs_reason),
                      "Vulkan is starting");
  assert_string_equal(status_device(rig), "Posed software");
}

TEST(a_sample_rate_out_of_range_is_refused_with_a_reason) {
  const double rates[] = {3999.9, 768000.1, 0, -48000, NAN, INFINITY};
  for (unsigned i = 0; i < COUNT_OF(rates); ++i) {
    assert_null(hosted_new(rig_host(), &(HostedOptions){.channels = 1, .sample_rate = rates[i]}));
    assert_int_equal(rig_log_lines(), i + 1);
  }
  assert_non_null(strstr(rig_log(), "3999.9 Hz, is outside 4000 to 768000 Hz"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      ON_VULKAN(auto_waits_for_no_driver_and_loads_none_for_a_little_work),
      ON_VULKAN(a_software_device_is_only_used_when_asked_for),
      ON_VULKAN(vulkan_is_not_started_without_need),
      ON_CPU(status_goes_once_to_whoever_listens),
      ON_VULKAN(live_audio_moves_to_vulkan_once_it_is_ready),
      ON_CPU(a_sample_rate_out_of_range_is_refused_with_a_reason),
  };
  return cmocka_run_group_tests(tests, rig_open, rig_close);
}
