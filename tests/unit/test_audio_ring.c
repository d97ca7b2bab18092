#include "plugin/link/audio_ring.h"
#include "tests/support/random.h"
#include "tests/support/testing.h"

enum { CAPACITY = 256, LONGEST = 3 * CAPACITY };

static AudioRing ring;

static int open_ring(void** state) {
  (void)state;
  ring = (AudioRing){0};
  return !audio_ring_init(&ring, 2, CAPACITY - 1);
}

static int close_ring(void** state) {
  (void)state;
  audio_ring_destroy(&ring);
  return 0;
}

#define WITH_RING(test) cmocka_unit_test_setup_teardown(test, open_ring, close_ring)

/// Each sample tells its position and its channel.
static void write_from(int64_t position, uint32_t count) {
  float channels[2][LONGEST];
  for (uint32_t i = 0; i < count; ++i) {
    channels[0][i] = (float)(position + i + 1);
    channels[1][i] = -channels[0][i];
  }
  audio_ring_write(&ring, (const float*[]){channels[0], channels[1]}, count);
}

static Stretch published(void) {
  Stretch stretch = {0};
  snapshot_read(ring.published.words, &(uint32_t){0}, &stretch, sizeof stretch);
  return stretch;
}

static void assert_holds(const Stretch* stretch, int64_t from) {
  float got[LONGEST];
  const uint32_t count = (uint32_t)(stretch->end - from);
  for (uint32_t channel = 0; channel < 2; ++channel) {
    audio_ring_read(&ring, stretch, channel, from, count, got);
    for (int64_t at = from; at < stretch->end; ++at) {
      const double written = (double)(channel ? -at - 1 : at + 1);
      assert_near(got[at - from], at < stretch->first ? 0 : written, 0);
    }
  }
}

TEST(a_block_that_does_not_fit_keeps_its_end) {
  write_from(0, 100);
  const Stretch before = published();
  write_from(100, 500);
  const Stretch after = published();
  assert_int_equal(after.first, 600 - (CAPACITY - 100));
  assert_int_equal(after.end, 600);
  assert_int_equal(audio_ring_room(&ring), 0);
  assert_holds(&before, -5);
  assert_holds(&after, 400);
}

TEST(a_restart_counts_from_zero_and_hides_the_past) {
  write_from(0, 100);
  audio_ring_restart(&ring);
  write_from(0, 30);
  const Stretch stretch = published();
  assert_int_equal(stretch.generation, 1);
  assert_int_equal(stretch.end, 30);
  assert_holds(&stretch, -50);
}

TEST(what_is_not_released_survives_any_writes) {
  Random random = {1};
  Stretch reading = {0};
  int64_t kept_from = 0;
  int64_t position = 0;
  for (int round = 0; round < 5000; ++round) {
    if (!random_below(&random, 50)) {
      audio_ring_restart(&ring);
      position = 0;
    }
    const uint32_t count = random_below(&random, random_below(&random, 8) ? 80 : LONGEST);
    write_from(position, count);
    position += count;
    assert_holds(&reading, kept_from);
    if (random_below(&random, 3)) {
      const Stretch next = published();
      assert_int_equal(next.end, position);
      const bool goes_on = next.generation == reading.generation && next.first == reading.first;
      kept_from = goes_on && kept_from > next.end - 64 ? kept_from : next.end - 64;
      reading = next;
      audio_ring_release(&ring, &reading, kept_from);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      WITH_RING(a_block_that_does_not_fit_keeps_its_end),
      WITH_RING(a_restart_counts_from_zero_and_hides_the_past),
      WITH_RING(what_is_not_released_survives_any_writes),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
