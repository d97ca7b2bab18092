// Positions far from the start, and live audio that outruns the analysis.
#include "tests/plugin/spectra.h"

#include <sys/mman.h>

enum { SIZE = 4096, HOP = 512 };

/// A live run keeps only the end of a huge block, so this costs neither time nor memory.
static void skip_ahead(Rig* rig, int64_t count) {
  enum { HUGE_BLOCK = 1 << 26 };
  float* const zeros =
      mmap(NULL, HUGE_BLOCK * sizeof(float), PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  rig_set(rig, PORT_FREEWHEEL, 0);
  for (; count > 0; count -= HUGE_BLOCK) {
    hosted_run(rig->hosted,
               &(HostedBlock){{zeros}, {zeros}, (uint32_t)fmin(HUGE_BLOCK, (double)count)});
  }
  munmap(zeros, HUGE_BLOCK * sizeof(float));
  rig_set(rig, PORT_FREEWHEEL, 1);
}

TEST(positions_stay_exact_past_two_to_the_32) {
  enum { LENGTH = 40 * HOP, LEAD_IN = 2 * SIZE };
  const int64_t first = (INT64_C(1) << 32) - LENGTH / 2;
  Rig* const rig = rig_new((RigOptions){.sample_rate = 44100});
  float* const signal = rig_sine(LEAD_IN + LENGTH, 440 / 44100.0, 0.5);
  rig_play(rig, signal, NULL, SIZE);
  skip_ahead(rig, first - LEAD_IN - SIZE);
  rig_play(rig, signal, NULL, LEAD_IN);
  rig_set(rig, PORT_SEND_SPECTRUM, SPECTRUM_PHASE);
  rig_set(rig, PORT_SEND_PITCH, 1);
  rig_play(rig, &signal[LEAD_IN], NULL, LENGTH);

  assert_int_equal(rig->spectra.count, LENGTH / HOP);
  assert_int_equal(rig->spectra.items[LENGTH / HOP - 1].position, first + LENGTH - SIZE);
  assert_frames_are_right(rig, signal, NULL, first - LEAD_IN);
  const RigPitch* const last = &rig->pitches[rig->pitch_count - 1];
  for (const RigPitch* pitch = rig->pitches; pitch < last; ++pitch) {
    assert_near(pitch->hz, 440, 0.5);
    assert_near((double)(pitch[1].position - pitch->position), 220.5, 0.5);
  }
  assert_in_range(first + LENGTH - last->position, 0, 4410);
  assert_near(rig_get(rig, PORT_DELAY), (double)(first + LENGTH - last->position) / 44.1, 1e-3);
}

TEST(live_frames_are_right_and_the_missing_ones_are_counted) {
  enum { FLOOD = 1 << 19, CALM = 8192, LONG = FLOOD + CALM + 2, FRAMES = LONG / 256 };
  Rig* const rig = rig_new((RigOptions){0});
  const float* const noise = rig_noise(LONG, 0.1, 1);
  rig_set(rig, PORT_FFT_SIZE, 256);
  rig_set(rig, PORT_SEND_SPECTRUM, SPECTRUM_MAGNITUDE);
  // The flood is more than the plugin can hold. One rendered sample waits for what came before.
  const uint32_t lengths[] = {FLOOD, 1, CALM, 1};
  for (size_t i = 0, done = 0; i < COUNT_OF(lengths); done += lengths[i++]) {
    rig_set(rig, PORT_FREEWHEEL, lengths[i] == 1 ? 1 : 0);
    rig_run(rig, &noise[done], NULL, lengths[i]);
  }
  assert_true(rig->spectra.count && rig_get(rig, PORT_DROPPED) > 0);
  assert_near(rig_get(rig, PORT_DROPPED), (double)(FRAMES - rig->spectra.count), 0);
  assert_frames_are_right(rig, noise, NULL, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      ON_BOTH_BACKENDS(positions_stay_exact_past_two_to_the_32),
      ON_CPU(live_frames_are_right_and_the_missing_ones_are_counted),
  };
  return cmocka_run_group_tests(tests, rig_open, rig_close);
}
