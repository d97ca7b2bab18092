// hs:Spectrum and hs:Autocorrelation.
#include "tests/plugin/spectra.h"
#include "tests/support/random.h"

enum { SIZE = 4096, HOP = 512, LENGTH = 12000 };

static Rig* frame_rig(RigOptions options, SpectrumDetail detail) {
  Rig* const rig = rig_new(options);
  rig_set(rig, PORT_TRACK_PITCH, 0);
  rig_set(rig, PORT_SEND_SPECTRUM, (float)detail);
  return rig;
}

TEST(each_level_adds_its_planes) {
  const float* const noise = rig_noise(LENGTH, 0.2, 1);
  for (SpectrumDetail detail = SPECTRUM_MAGNITUDE; detail <= SPECTRUM_REASSIGNED; ++detail) {
    Rig* const rig = frame_rig((RigOptions){.sample_rate = 44100}, detail);
    rig_set(rig, PORT_TAPER, (float)detail);
    rig_play(rig, noise, NULL, LENGTH);
    assert_no_frame_is_missing(&rig->spectra, LENGTH, SIZE, HOP);
    assert_frames_are_right(rig, noise, NULL, 0);
    const SpectrumFrame* const frame = &rig->spectra.items[0].spectrum;
    assert_near(frame->sample_rate, 44100, 0);
    assert_int_equal(frame->phase != NULL, detail >= SPECTRUM_PHASE);
    assert_int_equal(frame->time_samples != NULL, detail == SPECTRUM_REASSIGNED);
    assert_int_equal(rig->autocorrelations.count + rig->pitch_count, 0);
  }
}

TEST(the_hop_is_held_within_the_frame_at_the_extremes) {
  const struct {
    uint32_t size, asked_hop, hop, length;
    double rate;
  } cases[] = {{256, 8192, 256, 2000, MIN_SAMPLE_RATE},
               {256, 32, 32, 2000, 8912.75},
               {32768, 32, 512, 34000, MAX_SAMPLE_RATE}};
  for (size_t i = 0; i < COUNT_OF(cases); ++i) {
    Rig* const rig = frame_rig((RigOptions){.sample_rate = cases[i].rate}, SPECTRUM_MAGNITUDE);
    const float* const noise = rig_noise(cases[i].length, 0.2, i);
    rig_set(rig, PORT_FFT_SIZE, (float)cases[i].size);
    rig_set(rig, PORT_HOP, (float)cases[i].asked_hop);
    rig_set(rig, PORT_SEND_AUTOCORRELATION, 1);
    rig_play(rig, noise, NULL, cases[i].length);
    assert_no_frame_is_missing(&rig->spectra, cases[i].length, cases[i].size, cases[i].hop);
    assert_no_frame_is_missing(&rig->autocorrelations, cases[i].length, cases[i].size,
                               cases[i].hop);
    assert_frames_are_right(rig, noise, NULL, 0);
  }
}

TEST(each_stereo_source_is_its_mix) {
  const float* const left = rig_noise(SIZE, 0.2, 1);
  const float* const right = rig_noise(SIZE, 0.1, 2);
  const float gains[][2] = {[SOURCE_BOTH] = {1, 0},
                            [SOURCE_LEFT] = {1, 0},
                            [SOURCE_RIGHT] = {0, 1},
                            [SOURCE_MID] = {0.5F, 0.5F},
                            [SOURCE_SIDE] = {0.5F, -0.5F}};
  for (size_t source = 0; source < COUNT_OF(gains); ++source) {
    Rig* const rig = frame_rig((RigOptions){.stereo = true}, SPECTRUM_REASSIGNED);
    rig_set(rig, PORT_SOURCE, (float)source);
    rig_set(rig, PORT_SEND_AUTOCORRELATION, 1);
    rig_play(rig, left, right, SIZE);
    float* const mix = rig_silence(SIZE);
    for (size_t i = 0; i < SIZE; ++i) {
      mix[i] = gains[source][0] * left[i] + gains[source][1] * right[i];
    }
    assert_int_equal(rig->spectra.count + rig->autocorrelations.count, 2);
    assert_frames_are_right(rig, mix, source == SOURCE_BOTH ? right : NULL, 0);
  }
}

TEST(reassignment_finds_a_tone_and_a_click) {
  Rig* const rig = frame_rig((RigOptions){0}, SPECTRUM_REASSIGNED);
  float* const click = rig_silence(SIZE);
  click[1234] = 1;
  rig_set(rig, PORT_HOP, SIZE);
  rig_play(rig, rig_sine(SIZE, 100.3 / SIZE, 0.5), NULL, SIZE);
  rig_play(rig, click, NULL, SIZE);
  for (int bin = 99; bin <= 101; ++bin) {
    assert_near(rig->spectra.items[0].spectrum.frequency_hz[bin], 100.3 * RIG_RATE / SIZE, 0.01);
  }
  for (int bin = 0; bin <= SIZE / 2; ++bin) {
    assert_near(rig->spectra.items[1].spectrum.time_samples[bin], 1234, 0.01);
  }
}

TEST(bad_samples_count_as_zero) {
  const float bad[] = {NAN, INFINITY, -INFINITY, 2e6F, -3e38F};
  float* const clean = rig_noise(LENGTH, 0.2, 1);
  float* const played = rig_noise(LENGTH, 0.2, 1);
  for (size_t i = 0; i < LENGTH; i += 101) {
    clean[i] = 0;
    played[i] = bad[i % COUNT_OF(bad)];
  }
  Rig* const rig = frame_rig((RigOptions){0}, SPECTRUM_MAGNITUDE);
  rig_play(rig, played, NULL, LENGTH);
  assert_no_frame_is_missing(&rig->spectra, LENGTH, SIZE, HOP);
  assert_frames_are_right(rig, clean, NULL, 0);
}

TEST(results_do_not_depend_on_block_sizes) {
  float* const signal = rig_noise(LENGTH, 0.01, 1);
  for (size_t i = 0; i < LENGTH; ++i) {
    signal[i] += (float)(i % 137) / 300;
  }
  Rig* const rigs[] = {rig_new((RigOptions){0}), rig_new((RigOptions){0})};
  Random random = {1};
  for (size_t i = 0; i < 2; ++i) {
    rig_set(rigs[i], PORT_SEND_SPECTRUM, SPECTRUM_MAGNITUDE);
    rig_set(rigs[i], PORT_SEND_PITCH, 1);
    for (uint32_t done = 0, length = 0; done < LENGTH; done += length) {
      length = i ? (uint32_t)fmin(exp2(random_between(&random, -1, 10)), LENGTH - done) : LENGTH;
      rig_run(rigs[i], &signal[done], NULL, length);
    }
    assert_no_frame_is_missing(&rigs[i]->spectra, LENGTH, SIZE, HOP);
  }
  for (size_t i = 0; i < rigs[0]->spectra.count; ++i) {
    assert_memory_equal(rigs[0]->spectra.items[i].spectrum.magnitude_db,
                        rigs[1]->spectra.items[i].spectrum.magnitude_db,
                        (SIZE / 2 + 1) * sizeof(float));
  }
  assert_true(rigs[0]->pitch_count > 20);
  assert_int_equal(rigs[0]->pitch_count, rigs[1]->pitch_count);
  assert_memory_equal(rigs[0]->pitches, rigs[1]->pitches, rigs[0]->pitch_count * sizeof(RigPitch));
  for (Port port = PORT_PITCH; port <= PORT_DROPPED; ++port) {
    assert_near(rig_get(rigs[0], port), rig_get(rigs[1], port), 0);
  }
}

TEST(a_small_buffer_gets_slices_in_order) {
  const uint32_t sizes[] = {300, 4099, 9624};
  const float* const noise = rig_noise(LENGTH, 0.2, 1);
  for (size_t i = 0; i < COUNT_OF(sizes); ++i) {
    Rig* const rig = frame_rig((RigOptions){.notify_bytes = sizes[i]}, SPECTRUM_REASSIGNED);
    rig_set(rig, PORT_SEND_AUTOCORRELATION, 1);
    rig_play(rig, noise, NULL, LENGTH);
    assert_no_frame_is_missing(&rig->spectra, LENGTH, SIZE, HOP);
    assert_no_frame_is_missing(&rig->autocorrelations, LENGTH, SIZE, HOP);
    assert_frames_are_right(rig, noise, NULL, 0);
    assert_true(rig->slice_count > 4 * rig->spectra.count);
  }
}

TEST(frames_that_find_no_room_are_dropped_whole_and_hold_nothing_back) {
  enum { LONG = 100000 };
  Rig* const rig = frame_rig((RigOptions){.notify_bytes = 1000}, SPECTRUM_REASSIGNED);
  const float* const noise = rig_noise(LONG, 0.1, 1);
  rig_run(rig, noise, NULL, LONG - 1);
  assert_near(rig_get(rig, PORT_LEVEL), -17, 0.3);
  rig_play(rig, &noise[LONG - 1], NULL, 1);
  assert_true(rig_get(rig, PORT_DROPPED) > 0);
  assert_near(rig_get(rig, PORT_DROPPED), (int)((LONG - SIZE) / HOP + 1 - rig->spectra.count), 0);
  assert_frames_are_right(rig, noise, NULL, 0);
}

TEST(activation_starts_afresh_even_in_the_middle_of_a_frame) {
  Rig* const rig = frame_rig((RigOptions){.notify_bytes = 3000}, SPECTRUM_MAGNITUDE);
  rig_run(rig, rig_noise(LENGTH, 0.5, 1), NULL, LENGTH);
  hosted_restart(rig->hosted);
  const float* const noise = rig_noise(LENGTH, 0.2, 2);
  rig_forget(rig);
  rig_run(rig, noise, NULL, 0);
  assert_near(rig_get(rig, PORT_LEVEL), -200, 0);
  assert_near(rig_get(rig, PORT_ACTIVE_BACKEND), 0, 0);
  rig_play(rig, noise, NULL, LENGTH);
  assert_no_frame_is_missing(&rig->spectra, LENGTH, SIZE, HOP);
  assert_frames_are_right(rig, noise, NULL, 0);
}

TEST(settings_may_change_between_any_two_blocks) {
  enum { LONG = 60000, BLOCK = 2000 };
  Rig* const rig = frame_rig((RigOptions){0}, SPECTRUM_PHASE);
  const float* const noise = rig_noise(LONG, 0.2, 1);
  Random random = {1};
  for (size_t done = 0; done < LONG; done += BLOCK) {
    rig_set(rig, PORT_FFT_SIZE, (float)(256 << random_below(&random, 8)));
    rig_set(rig, PORT_HOP, (float)(512 << random_below(&random, 3)));
    rig_play(rig, &noise[done], NULL, BLOCK);
  }
  assert_true(rig->spectra.count > LONG / 2048);
  assert_frames_are_right(rig, noise, NULL, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      ON_BOTH_BACKENDS(each_level_adds_its_planes),
      ON_BOTH_BACKENDS(the_hop_is_held_within_the_frame_at_the_extremes),
      ON_BOTH_BACKENDS(each_stereo_source_is_its_mix),
      ON_BOTH_BACKENDS(reassignment_finds_a_tone_and_a_click),
      ON_BOTH_BACKENDS(bad_samples_count_as_zero),
      ON_BOTH_BACKENDS(results_do_not_depend_on_block_sizes),
      ON_CPU(a_small_buffer_gets_slices_in_order),
      ON_CPU(frames_that_find_no_room_are_dropped_whole_and_hold_nothing_back),
      ON_BOTH_BACKENDS(activation_starts_afresh_even_in_the_middle_of_a_frame),
      ON_CPU(settings_may_change_between_any_two_blocks),
  };
  return cmocka_run_group_tests(tests, rig_open, rig_close);
}
