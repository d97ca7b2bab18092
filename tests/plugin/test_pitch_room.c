// Pitch in a room: hum, strings left to ring, fast decays, low slides and the telephone.
#include "plugin/dsp/biquad.h"
#include "plugin/protocol/notes.h"
#include "tests/plugin/pitch_cases.h"
#include "tests/support/plucks.h"
#include "tests/support/signals.h"

static const double PLUCK_SECONDS = 0.4;

static float* ringing(const int* notes, size_t count, Random* random) {
  const size_t length = samples_in(PLUCK_SECONDS * (double)count);
  float* const samples = rig_noise(length, 1e-4, 1);
  for (size_t i = 0; i < count; ++i) {
    const size_t start = samples_in(PLUCK_SECONDS * (double)i);
    signal_add_pluck(&samples[start], length - start, RIG_RATE, hz_of_note(notes[i], 440),
                     random_between(random, 0.13, 0.2), random);
  }
  return samples;
}

TEST(of_notes_left_to_ring_the_newest_is_reported) {
  static const int notes[][6] = {{40, 45, 50, 55, 59, 64},
                                 {64, 59, 55, 50, 45, 40},
                                 {28, 33, 38, 43, 48, 53},
                                 {67, 60, 64, 69, 76, 72}};
  Random random = {1};
  for (size_t i = 0; i < COUNT_OF(notes); ++i) {
    const Rig* const rig = pitch_track(ringing(notes[i], 6, &random), 6 * PLUCK_SECONDS);
    double shares = 0;
    for (int j = 0; j < 6; ++j) {
      shares += pitch_share_near(rig, j * PLUCK_SECONDS + 0.12, (j + 1) * PLUCK_SECONDS - 0.02,
                                 hz_of_note(notes[i][j], 440), 25);
    }
    // The three lowest strings of a bass are too close to be told apart every time.
    assert_near(shares / 6, 1, notes[i][0] < 36 ? 0.25 : 0.2);
  }
}

static double any_mains_hz(Random* random) {
  return (random_below(random, 2) ? 50 : 60) * (1 + random_below(random, 2)) +
         random_between(random, -0.14, 0.14);
}

TEST(faint_hum_has_no_pitch) {
  Random random = {2};
  for (int i = 0; i < 12; ++i) {
    float* const samples = rig_noise(samples_in(1), i % 2 * 3e-4, 3);
    signal_add_hum(samples, samples_in(1), RIG_RATE, any_mains_hz(&random),
                   random_between(&random, 0.002, 0.0056), &random);
    assert_at_most(pitch_share(pitch_track(samples, 1), 0.3, 0.9), 0.02);
  }
}

TEST(hum_stays_hidden_long_after_the_last_note) {
  Random random = {3};
  float* const samples = rig_silence(samples_in(6));
  signal_add_hum(samples, samples_in(6), RIG_RATE, 50, 0.02, &random);
  pitch_add(samples, 0, pitch_tone(0.5, 233, 0.25, 1, 4), 0.5);
  assert_near(pitch_share(pitch_track(samples, 6), 0.7, 5.9), 0, 0);
}

TEST(hum_never_displaces_a_note_10_db_louder) {
  Random random = {4};
  for (int i = 0; i < 16; ++i) {
    const double hz = hz_of_note(i ? 36 + random_below(&random, 40) : 50, 440);
    const double rms = pow(10, random_between(&random, -50, -25) / 20);
    float* const samples = rig_silence(samples_in(1.2));
    signal_add_hum(samples, samples_in(1.2), RIG_RATE, any_mains_hz(&random), rms, &random);
    // Six harmonics have an RMS of 0.86 times the first's amplitude.
    pitch_add(samples, 0.5, pitch_tone(0.7, hz, rms * sqrt(10) / 0.86, 1, 6), 0.7);
    assert_near(pitch_share_near(pitch_track(samples, 1.2), 0.6, 1.15, hz, 50), 1, 0.05);
  }
}

TEST(a_quiet_note_just_beside_the_mains_is_no_hum) {
  static const double notes_hz[] = {60.61, 49.55, 121.2, 99};
  for (size_t i = 0; i < COUNT_OF(notes_hz); ++i) {
    float* const samples = pitch_tone(0.8, notes_hz[i], 0.007, 1, 10);
    signal_add_noise(samples, samples_in(0.8), 5e-4, i);
    assert_at_most(pitch_worst_cents(pitch_track(samples, 0.8), 0.3, 0.75, notes_hz[i]), 10);
  }
}

TEST(a_note_keeps_its_octave_while_its_odd_partials_die) {
  float* const samples = pitch_faded(pitch_tone(3, 2 * 196, 0.15, 1, 3), 3, 0, -8);
  for (unsigned h = 1; h <= 5; h += 2) {
    pitch_add(samples, 0, pitch_faded(pitch_tone(3, 196, 0.08, h, h), 3, 0, -16), 3);
  }
  signal_add_noise(samples, samples_in(3), 1e-4, 5);
  assert_at_most(pitch_worst_cents(pitch_track(samples, 3), 0.1, 2.9, 196), 1);
}

static void filter(float* samples, size_t count, Biquad section, int passes) {
  for (int pass = 0; pass < passes; ++pass) {
    BiquadState state = {0};
    for (size_t i = 0; i < count; ++i) {
      samples[i] = (float)biquad_step(&section, &state, samples[i]);
    }
  }
}

TEST(a_high_pluck_is_followed_as_it_sinks_under_rumble) {
  for (int note = 72; note <= 102; note += 6) {
    const double hz = hz_of_note(note, 440);
    float* const samples = rig_noise(samples_in(1.2), 0.3, (uint64_t)note);
    filter(samples, samples_in(1.2), biquad_low_pass(30 / RIG_RATE, M_SQRT1_2), 2);
    pitch_add(samples, 0, pitch_faded(pitch_tone(1.2, hz, 0.1, 1, 2), 1.2, 0, -35), 1.2);
    assert_near(pitch_share_near(pitch_track(samples, 1.2), 0.1, 1.15, hz, 5), 1, 0.08);
  }
}

typedef struct {
  double start_hz, octaves_a_second;
} Slide;

static double slide_hz(Slide slide, double seconds) {
  return slide.start_hz * exp2(slide.octaves_a_second * seconds);
}

/// Harmonics at 1/h, with the one nearest to `formant_hz`, if any, far stronger.
static float* sliding(Slide slide, double seconds, double formant_hz) {
  float* const samples = rig_silence(samples_in(seconds));
  double turns = 0;
  for (size_t i = 0; i < samples_in(seconds); ++i) {
    const double hz = slide_hz(slide, (double)i / RIG_RATE);
    turns += hz / RIG_RATE;
    for (int h = 1; h <= 8; ++h) {
      const double boost = formant_hz > 0 ? 6 * exp(-pow((h * hz - formant_hz) / 90, 2)) : 0;
      samples[i] += (float)(0.1 * (1 + boost) * sin(2 * M_PI * h * turns) / h);
    }
  }
  return samples;
}

/// The share of the estimates between two times that are within `cents` of a slide from `from`.
static double share_on(const Rig* rig, Slide slide, double from, double to, double cents) {
  double near = 0;
  const long first = lround(from * 200);
  const long end = lround(to * 200);
  for (long i = first + 8; i < end - 8; ++i) {
    near +=
        fabs(pitch_cents(rig->pitches[i].hz, slide_hz(slide, (double)(i - first) / 200))) < cents;
  }
  return near / (double)(end - first - 16);
}

TEST(a_change_of_vowel_is_no_new_note) {
  // The voice wavers, and its even harmonics come up by 18 dB within 60 ms.
  float* const samples = rig_noise(samples_in(1.2), 1e-4, 7);
  double turns = 0;
  for (size_t i = 0; i < samples_in(1.2); ++i) {
    const double seconds = (double)i / RIG_RATE;
    const double opened = fmin(fmax((seconds - 0.5) / 0.06, 0), 1);
    turns += 142 * (1 + 0.02 * sin(2 * M_PI * 3 * seconds) * (1 - opened)) / RIG_RATE;
    for (int h = 1; h <= 4; ++h) {
      samples[i] +=
          (float)(0.1 * (h % 2 ? 1 : 0.25 + 1.75 * opened) * sin(2 * M_PI * h * turns) / h);
    }
  }
  assert_at_most(pitch_worst_cents(pitch_track(samples, 1.2), 0.1, 1.15, 142), 50);
}

TEST(a_low_slide_is_dated_right_with_one_estimate_for_each_step) {
  static const Slide slides[] = {{35, 1}, {70, -1}, {30, 0.5}};
  for (size_t i = 0; i < COUNT_OF(slides); ++i) {
    const float* const samples = sliding(slides[i], 1, 0);
    Rig* const rig = rig_new((RigOptions){0});
    rig_set(rig, PORT_SEND_PITCH, 1);
    for (size_t start = 0; start < samples_in(1); start += 96) {
      rig_play(rig, &samples[start], NULL, 96);
      assert_at_most(rig_get(rig, PORT_DELAY), 60);
    }
    for (size_t step = 0; step < rig->pitch_count; ++step) {
      assert_int_equal(rig->pitches[step].position, 240 * step);
    }
    assert_near(share_on(rig, slides[i], 0, 0.95, 8), 1, 0.25);
  }
}

TEST(speech_through_a_telephone_has_its_fundamental) {
  static const Slide syllables[] = {{130, -0.8}, {115, 0.9}, {200, -0.7}, {125, -1}, {190, 0.5}};
  float* const samples = rig_noise(samples_in(2), 1e-4, 6);
  for (size_t i = 0; i < COUNT_OF(syllables); ++i) {
    pitch_add(samples, 0.4 * (double)i, sliding(syllables[i], 0.25, 400), 0.25);
  }
  filter(samples, samples_in(2), biquad_high_pass(300 / RIG_RATE, M_SQRT1_2), 5);
  const Rig* const rig = pitch_track(samples, 2);
  for (size_t i = 2; i < COUNT_OF(syllables); ++i) {
    assert_near(share_on(rig, syllables[i], 0.4 * (double)i, 0.4 * (double)i + 0.25, 50), 1, 0.1);
  }
}

TEST(ringing_strings_give_one_track_on_any_back_end_and_in_any_blocks) {
  Random random = {7};
  const float* const samples = ringing((const int[]){33, 45, 50, 55}, 4, &random);
  const Rig* const vulkan = pitch_track(samples, 4 * PLUCK_SECONDS);
  Rig* const cpu = rig_new((RigOptions){.may_fall_back = true});
  rig_set(cpu, PORT_BACKEND, BACKEND_CPU);
  cpu->block_length = 211;
  pitch_play(cpu, samples, NULL, samples_in(4 * PLUCK_SECONDS));
  assert_int_equal(cpu->pitch_count, vulkan->pitch_count);
  for (size_t i = 0; i < cpu->pitch_count; ++i) {
    assert_near(cpu->pitches[i].hz, vulkan->pitches[i].hz, 0.02);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      ON_CPU(of_notes_left_to_ring_the_newest_is_reported),
      ON_CPU(faint_hum_has_no_pitch),
      ON_CPU(hum_stays_hidden_long_after_the_last_note),
      ON_CPU(hum_never_displaces_a_note_10_db_louder),
      ON_CPU(a_quiet_note_just_beside_the_mains_is_no_hum),
      ON_CPU(a_note_keeps_its_octave_while_its_odd_partials_die),
      ON_CPU(a_high_pluck_is_followed_as_it_sinks_under_rumble),
      ON_CPU(a_change_of_vowel_is_no_new_note),
      ON_CPU(a_low_slide_is_dated_right_with_one_estimate_for_each_step),
      ON_CPU(speech_through_a_telephone_has_its_fundamental),
      ON_VULKAN(ringing_strings_give_one_track_on_any_back_end_and_in_any_blocks),
  };
  return cmocka_run_group_tests(tests, rig_open, rig_close);
}
