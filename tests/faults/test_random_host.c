// Instances come, run and go on several threads at once. HOPSCOPE_SEED picks other sessions.
#include "tests/faults/random_host.h"
#include "tests/faults/trouble.h"
#include "tests/stand_in/vulkan.h"

#include <pthread.h>
#include <stdlib.h>

enum { THREADS = 4 };

typedef struct {
  uint64_t first_seed;
  unsigned session_count;
  bool uses_vulkan;
  unsigned message_count;
} Track;

static void* play_track(void* argument) {
  Track* const track = argument;
  for (unsigned i = 0; i < track->session_count; ++i) {
    track->message_count += random_host_play(rig_host(), track->first_seed + i, track->uses_vulkan);
  }
  return NULL;
}

static void play_tracks(unsigned thread_count, unsigned session_count, bool uses_vulkan) {
  const char* const seed = getenv("HOPSCOPE_SEED");
  static uint64_t seeds_used;
  pthread_t threads[THREADS];
  Track tracks[THREADS];
  for (unsigned i = 0; i < thread_count; ++i, seeds_used += session_count) {
    tracks[i] =
        (Track){seeds_used + (seed ? strtoull(seed, NULL, 10) : 0), session_count, uses_vulkan, 0};
    pthread_create(&threads[i], NULL, play_track, &tracks[i]);
  }
  unsigned message_count = 0;
  for (unsigned i = 0; i < thread_count; ++i) {
    pthread_join(threads[i], NULL);
    message_count += tracks[i].message_count;
  }
  assert_true(message_count > 100);
  assert_int_equal(vulkan_seen.submits > 0, uses_vulkan);
  end_trouble();
}

TEST(the_engine_stops_and_starts_between_instances) {
  play_tracks(1, 10, false);
}

TEST(instances_share_the_engine) {
  play_tracks(THREADS, 10, false);
}

TEST(instances_share_the_device) {
  play_tracks(THREADS, 4, true);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      ON_CPU(the_engine_stops_and_starts_between_instances),
      ON_CPU(instances_share_the_engine),
      ON_VULKAN(instances_share_the_device),
  };
  return cmocka_run_group_tests(tests, trouble_open, rig_close);
}
