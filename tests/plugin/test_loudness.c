// The expected values are those of EBU Tech 3341 and 3342. Where only levels and their shares of
// the time matter, the rate is low to keep the tests quick.
#include "tests/plugin/rig.h"

enum { QUICK_RATE = 8000 };

typedef struct {
  double dbfs;
  double seconds;
} Step;

static Rig* meter(bool stereo, double rate) {
  Rig* const rig = rig_new((RigOptions){.stereo = stereo, .sample_rate = rate});
  rig_set(rig, PORT_TRACK_PITCH, 0);
  rig_set(rig, PORT_LOUDNESS, 1);
  return rig;
}

/// 1 kHz on every channel.
static void play(Rig* rig, Step step) {
  const double rate = rig->options.sample_rate;
  const size_t count = (size_t)lround(step.seconds * rate);
  const float* const sine = rig_sine(count, 1000 / rate, exp10(step.dbfs / 20));
  rig_play(rig, sine, rig->options.stereo ? sine : NULL, count);
}

static Rig* played(const Step* steps, size_t count) {
  Rig* const rig = meter(true, QUICK_RATE);
  for (size_t i = 0; i < count; ++i) {
    play(rig, steps[i]);
  }
  return rig;
}

TEST(a_steady_tone_reads_its_level_and_3_lu_less_on_one_channel) {
  const double rates[] = {44100, 48000, 96000};
  for (unsigned i = 0; i < COUNT_OF(rates); ++i) {
    Rig* const rig = meter(i != 2, rates[i]);
    rig_set(rig, PORT_SOURCE, SOURCE_SIDE);
    play(rig, (Step){-23, 3.1});
    for (Port port = PORT_LUFS_MOMENTARY; port <= PORT_LUFS_INTEGRATED; ++port) {
      assert_near(rig_get(rig, port), i != 2 ? -23 : -26.01, 0.1);
    }
  }
}

TEST(quiet_passages_are_gated_out) {
  const Step quiet_ends[] = {{-72, 10}, {-36, 10}, {-23, 60}, {-36, 10}, {-72, 10}};
  const Step loud_middle[] = {{-26, 20}, {-20, 20.1}, {-26, 20}};
  const double steady = rig_get(played(&(Step){-23, 3}, 1), PORT_LUFS_MOMENTARY);
  assert_near(rig_get(played(quiet_ends, COUNT_OF(quiet_ends)), PORT_LUFS_INTEGRATED), steady, 0.1);
  assert_near(rig_get(played(loud_middle, COUNT_OF(loud_middle)), PORT_LUFS_INTEGRATED), steady,
              0.1);
}

TEST(the_range_is_that_between_two_levels) {
  const Step steps[] = {{-20, 20}, {-30, 20}};
  assert_near(rig_get(played(steps, COUNT_OF(steps)), PORT_LOUDNESS_RANGE), 10, 1);
}

TEST(a_peak_between_samples_is_found) {
  enum { COUNT = 4800 };
  float* const samples = rig_silence(COUNT);
  for (int i = 0; i < COUNT; ++i) {
    samples[i] = (float)(0.5 * sin(M_PI_2 * i + M_PI_4) * fmin(i / 480.0, 1));
  }
  Rig* const rig = meter(false, RIG_RATE);
  rig_play(rig, samples, NULL, COUNT);
  assert_near(rig_get(rig, PORT_TRUE_PEAK), -6.1, 0.3);
}

TEST(totals_hold_through_a_bypass_and_end_with_a_restart_or_the_switch) {
  Rig* const rig = played(&(Step){-10, 2}, 1);
  const float loud = rig_get(rig, PORT_LUFS_INTEGRATED);
  rig_set(rig, PORT_ENABLED, 0);
  play(rig, (Step){0, 2});
  assert_true(rig_get(rig, PORT_LUFS_MOMENTARY) == SILENCE_DB &&
              rig_get(rig, PORT_LUFS_INTEGRATED) == loud);
  assert_near(rig_get(rig, PORT_TRUE_PEAK), -10, 0.3);
  rig_set(rig, PORT_ENABLED, 1);
  rig_set(rig, PORT_RESTART_METERS, 1);
  play(rig, (Step){-30, 2});
  assert_near(rig_get(rig, PORT_LUFS_INTEGRATED), loud - 20, 0.1);
  rig_set(rig, PORT_LOUDNESS, 0);
  play(rig, (Step){-30, 0.1});
  assert_true(rig_get(rig, PORT_TRUE_PEAK) == SILENCE_DB);
}

TEST(every_rate_gives_finite_readings) {
  const double rates[] = {MIN_SAMPLE_RATE, 11025, MAX_SAMPLE_RATE};
  for (unsigned i = 0; i < COUNT_OF(rates); ++i) {
    Rig* const rig = meter(false, rates[i]);
    play(rig, (Step){-20, 0.5});
    assert_near(rig_get(rig, PORT_LUFS_INTEGRATED), -23, 1);
  }
}

TEST(correlation_is_the_share_that_the_channels_have_in_common) {
  enum { COUNT = 20000 };
  const float* const left = rig_noise(COUNT, 0.1, 1);
  const float* const other = rig_noise(COUNT, 0.1, 2);
  const float mixes[][3] = {{0.3F, 0, 1}, {-1, 0, -1}, {0, 1, 0}, {0.6F, 0.8F, 0.6F}, {0, 0, 0}};
  Rig* const rig = rig_new((RigOptions){.stereo = true});
  for (size_t mix = 0; mix < COUNT_OF(mixes); ++mix) {
    float* const right = rig_silence(COUNT);
    for (size_t i = 0; i < COUNT; ++i) {
      right[i] = mixes[mix][0] * left[i] + mixes[mix][1] * other[i];
    }
    rig_play(rig, left, right, COUNT);
    assert_near(rig_get(rig, PORT_CORRELATION), mixes[mix][2], 0.03);
  }
}

TEST(a_span_has_no_reading_until_it_is_full_and_keeps_it_through_restarts) {
  Rig* const rig = meter(true, RIG_RATE);
  play(rig, (Step){-23, 1});
  assert_near(rig_get(rig, PORT_LUFS_MOMENTARY), -23, 0.1);
  assert_true(rig_get(rig, PORT_LUFS_SHORT) == SILENCE_DB);
  play(rig, (Step){-23, 2});
  for (int step = 0; step < 25; ++step) {
    rig_set(rig, PORT_RESTART_METERS, (float)(step == 0 || step == 4));
    play(rig, (Step){-23, 0.2});
    assert_near(rig_get(rig, PORT_LUFS_MOMENTARY), -23, 0.1);
    assert_near(rig_get(rig, PORT_LUFS_SHORT), -23, 0.1);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      ON_CPU(a_steady_tone_reads_its_level_and_3_lu_less_on_one_channel),
      ON_CPU(quiet_passages_are_gated_out),
      ON_CPU(the_range_is_that_between_two_levels),
      ON_CPU(a_peak_between_samples_is_found),
      ON_CPU(totals_hold_through_a_bypass_and_end_with_a_restart_or_the_switch),
      ON_CPU(every_rate_gives_finite_readings),
      ON_CPU(correlation_is_the_share_that_the_channels_have_in_common),
      ON_CPU(a_span_has_no_reading_until_it_is_full_and_keeps_it_through_restarts),
  };
  return cmocka_run_group_tests(tests, rig_open, rig_close);
}
