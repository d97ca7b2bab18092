// Precision, speed and the controls of the pitch tracker.
#include "plugin/protocol/notes.h"
#include "tests/plugin/pitch_cases.h"
#include "tests/support/random.h"
#include "tests/support/signals.h"

static double steady_error_cents(double rate, double hz, unsigned harmonics) {
  const size_t count = (size_t)(0.45 * rate);
  float* const samples = rig_silence(count);
  signal_add_harmonics(samples, count, hz / rate, 0.3, 1, harmonics);
  Rig* const rig = pitch_play(rig_new((RigOptions){.sample_rate = rate}), samples, NULL, count);
  return pitch_worst_cents(rig, 0.25, 0.4, hz);
}

TEST(any_tone_from_a0_to_c8_is_within_half_a_cent) {
  static const double rates[] = {44100, 48000, 88200, 96000, 176400, 192000};
  Random random = {3};
  for (int i = 0; i < 40; ++i) {
    const double note = i < 2 ? 21 : i < 4 ? 108 : random_between(&random, 21, 108);
    const double rate = rates[random_below(&random, COUNT_OF(rates))];
    assert_at_most(steady_error_cents(rate, hz_of_note(note, 440), i % 2 ? 30 : 1), 0.5);
  }
}

TEST(sines_in_the_middle_are_within_a_twentieth_of_a_cent) {
  for (int note = 36; note <= 90; note += 6) {
    assert_at_most(steady_error_cents(44100, hz_of_note(note + 0.3, 440), 1), 0.05);
  }
}

TEST(odd_and_extreme_rates_work) {
  static const double rates[] = {4000, 8000, 11025, 16000, 20000, 44099.5, 768000};
  for (size_t i = 0; i < COUNT_OF(rates); ++i) {
    assert_at_most(steady_error_cents(rates[i], 110, 12), 0.5);
  }
}

static double vibrato_hz(double seconds) {
  return 330 * exp2(sin(2 * M_PI * 5.5 * seconds) / 24);
}

static float* vibrato(size_t count) {
  float* const samples = rig_silence(count);
  double turns = 0;
  for (size_t i = 0; i < count; ++i) {
    turns += vibrato_hz((double)i / RIG_RATE) / RIG_RATE;
    for (int h = 1; h <= 8; ++h) {
      samples[i] += (float)(0.3 * sin(2 * M_PI * h * turns) / h);
    }
  }
  return samples;
}

TEST(a_vibrato_is_traced_within_three_cents) {
  const Rig* const rig = pitch_track(vibrato(samples_in(1)), 1);
  assert_true(rig->pitch_count >= 200);
  for (size_t i = 20; i < 190; ++i) {
    const double seconds = (double)rig->pitches[i].position / RIG_RATE;
    assert_near(pitch_cents(rig->pitches[i].hz, vibrato_hz(seconds)), 0, 3);
  }
}

TEST(a_new_note_reaches_the_port_within_60_ms) {
  static const double leaps_hz[][2] = {{220, 330}, {220, 440}, {440, 220}, {110, 880}, {988, 147}};
  for (size_t i = 0; i < COUNT_OF(leaps_hz); ++i) {
    Rig* const rig = rig_new((RigOptions){0});
    rig_play(rig, pitch_tone(1, leaps_hz[i][0], 0.3, 1, 10), NULL, samples_in(1));
    rig_play(rig, pitch_tone(0.06, leaps_hz[i][1], 0.3, 1, 10), NULL, samples_in(0.06));
    assert_near(pitch_cents(rig_get(rig, PORT_PITCH), leaps_hz[i][1]), 0, 10);
    assert_at_most(rig_get(rig, PORT_DELAY), 45);
  }
}

TEST(note_and_cents_follow_the_tuning) {
  Rig* const rig = rig_new((RigOptions){0});
  rig_set(rig, PORT_TUNING, 432);
  rig_play(rig, pitch_tone(0.3, 440, 0.5, 1, 1), NULL, samples_in(0.3));
  assert_near(rig_get(rig, PORT_NOTE), 69, 0);
  assert_near(rig_get(rig, PORT_CENTS), 31.77, 0.05);
  assert_near(rig_get(rig, PORT_CLARITY), 1, 0.01);

  rig_set(rig, PORT_TRACK_PITCH, 0);
  rig_play(rig, pitch_tone(0.01, 440, 0.5, 1, 1), NULL, samples_in(0.01));
  assert_near(rig_get(rig, PORT_PITCH), 0, 0);
  assert_near(rig_get(rig, PORT_NOTE), -1, 0);
}

static const Rig* within_range(float low_hz, float high_hz, double hz) {
  Rig* const rig = rig_new((RigOptions){0});
  rig_set(rig, PORT_PITCH_MIN, low_hz);
  rig_set(rig, PORT_PITCH_MAX, high_hz);
  return pitch_play(rig, pitch_tone(0.5, hz, 0.3, 1, 4), NULL, samples_in(0.5));
}

TEST(a_pitch_outside_the_range_is_neither_clamped_nor_halved) {
  static const float outside[][3] = {{100, 4500, 70},  {25, 300, 440},  {25, 120, 220},
                                     {25, 55, 98},     {25, 120, 3900}, {25, 4500, 4800},
                                     {25, 5000, 7000}, {200, 400, 197}};
  for (size_t i = 0; i < COUNT_OF(outside); ++i) {
    const Rig* const rig = within_range(outside[i][0], outside[i][1], outside[i][2]);
    assert_near(pitch_share(rig, 0.2, 0.45), 0, 0);
  }
  static const float inside[][3] = {{400, 200, 220}, {25, 120, 82}, {20, 55, 21}, {220, 440, 440}};
  for (size_t i = 0; i < COUNT_OF(inside); ++i) {
    const Rig* const rig = within_range(inside[i][0], inside[i][1], inside[i][2]);
    assert_at_most(pitch_worst_cents(rig, 0.25, 0.45, inside[i][2]), 0.5);
  }
}

TEST(the_gate_is_at_its_level_for_any_pitch) {
  for (int i = 0; i < 4; ++i) {
    const double level_db = i % 2 ? -68 : -72;
    const float* const tone = pitch_tone(0.4, i / 2 ? 3520 : 110, pow(10, level_db / 20), 1, 1);
    assert_near(pitch_share(pitch_track(tone, 0.4), 0.1, 0.35), i % 2, 0);
  }
}

TEST(the_track_depends_on_neither_back_end_nor_frames_nor_blocks) {
  const size_t count = samples_in(2);
  float* const samples = vibrato(count);
  signal_add_noise(&samples[count / 2], count / 2, 0.15, 7);
  const Rig* const vulkan = pitch_track(samples, 2);

  Rig* const cpu = rig_new((RigOptions){.may_fall_back = true});
  rig_set(cpu, PORT_BACKEND, BACKEND_CPU);
  rig_set(cpu, PORT_FFT_SIZE, 256);
  cpu->block_length = 97;
  pitch_play(cpu, samples, NULL, count);

  assert_int_equal(cpu->pitch_count, vulkan->pitch_count);
  for (size_t i = 0; i < cpu->pitch_count; ++i) {
    assert_int_equal(cpu->pitches[i].position, vulkan->pitches[i].position);
    assert_near(cpu->pitches[i].hz, vulkan->pitches[i].hz, 0.01);
  }
}

TEST(channels_in_opposite_phase_have_their_pitch) {
  Rig* const rig = rig_new((RigOptions){.stereo = true});
  pitch_play(rig, pitch_tone(0.5, 98, 0.3, 1, 5), pitch_tone(0.5, 98, -0.3, 1, 5), samples_in(0.5));
  assert_at_most(pitch_worst_cents(rig, 0.2, 0.45, 98), 0.5);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      ON_BOTH_BACKENDS(any_tone_from_a0_to_c8_is_within_half_a_cent),
      ON_BOTH_BACKENDS(sines_in_the_middle_are_within_a_twentieth_of_a_cent),
      ON_CPU(odd_and_extreme_rates_work),
      ON_BOTH_BACKENDS(a_vibrato_is_traced_within_three_cents),
      ON_CPU(a_new_note_reaches_the_port_within_60_ms),
      ON_CPU(note_and_cents_follow_the_tuning),
      ON_BOTH_BACKENDS(a_pitch_outside_the_range_is_neither_clamped_nor_halved),
      ON_CPU(the_gate_is_at_its_level_for_any_pitch),
      ON_VULKAN(the_track_depends_on_neither_back_end_nor_frames_nor_blocks),
      ON_BOTH_BACKENDS(channels_in_opposite_phase_have_their_pitch),
  };
  return cmocka_run_group_tests(tests, rig_open, rig_close);
}
