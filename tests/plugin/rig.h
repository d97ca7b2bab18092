// Plays signals through the built bundle, and keeps all that comes back.
//
//   TEST(a_sine_has_its_pitch) {
//     Rig* const rig = rig_new((RigOptions){0});
//     rig_set(rig, PORT_SEND_PITCH, 1);
//     rig_play(rig, rig_sine(48000, 440 / RIG_RATE, 0.5), NULL, 48000);
//     assert_near(rig_get(rig, PORT_PITCH), 440, 0.1);
//   }
//   int main(void) {
//     const struct CMUnitTest tests[] = {ON_BOTH_BACKENDS(a_sine_has_its_pitch)};
//     return cmocka_run_group_tests(tests, rig_open, rig_close);
//   }
//
// The end of a test frees its rigs and signals, and fails it for any Vulkan complaint.
#pragma once

#include "cli/frame_joiner.h"
#include "cli/hosted.h"
#include "tests/support/testing.h"

#define BUNDLE_PATH BUILD_DIR "/lv2/hopscope.lv2"
#define RIG_RATE 48000.0

/// Entries for a list of tests, whose rigs then start with that back end.
#define ON_CPU(test)                                                                               \
  { #test " on the CPU", test, rig_use_cpu, rig_end_test, NULL }
#define ON_VULKAN(test)                                                                            \
  { #test " on Vulkan", test, rig_use_vulkan, rig_end_test, NULL }
#define ON_BOTH_BACKENDS(test) ON_CPU(test), ON_VULKAN(test)

int rig_open(void** state);
int rig_close(void** state);
int rig_use_cpu(void** state);
int rig_use_vulkan(void** state);
int rig_end_test(void** state);

/// All zeros is a mono instance at RIG_RATE that freewheels, with room for any message.
typedef struct {
  bool stereo;
  bool live;
  bool may_fall_back; ///< Otherwise freewheeling on another back end fails the test
  bool no_features;
  double sample_rate;
  uint32_t notify_bytes;
} RigOptions;

typedef struct {
  int64_t position;
  float hz;
  float clarity;
} RigPitch;

typedef struct {
  JoinedFrame* items;
  size_t count;
} RigFrames;

typedef struct Rig {
  Hosted* hosted;
  const Uris* uris;
  RigOptions options;
  uint32_t block_length; ///< For rig_play(); a test may change it

  RigFrames spectra;
  RigFrames autocorrelations;
  RigPitch* pitches;
  size_t pitch_count;
  size_t slice_count;      ///< Messages that the frames came in
  MessageReader* messages; ///< Those of all other types
  size_t message_count;

  FrameJoiner* joiner;
  struct Rig* next;
} Rig;

Host* rig_host(void);
Rig* rig_new(RigOptions options);
/// NULL if the plugin refuses.
Rig* rig_try_new(RigOptions options);
/// Before the end of the test.
void rig_free(Rig* rig);

void rig_set(Rig* rig, Port port, float value);
float rig_get(const Rig* rig, Port port);

/// One run(), whose output must be its input. `right` is NULL for mono. Returns how many messages
/// came.
size_t rig_run(Rig* rig, const float* left, const float* right, uint32_t count);

/// Runs block by block, and after each block runs empty ones until no more messages come.
void rig_play(Rig* rig, const float* left, const float* right, size_t count);

/// Drops all that was kept.
void rig_forget(Rig* rig);

/// Of `messages`: how many have this type, and the last of them, which must exist.
size_t rig_count(const Rig* rig, LV2_URID type);
const MessageReader* rig_last(const Rig* rig, LV2_URID type);

/// Signals that last until the end of the test.
float* rig_silence(size_t count);
float* rig_sine(size_t count, double cycles_per_sample, double amplitude);
float* rig_noise(size_t count, double rms, uint64_t seed);

/// What the plugin has logged in this test, and in how many lines.
const char* rig_log(void);
unsigned rig_log_lines(void);
