// The Meters tab, on signals whose loudness and stereo image follow from their definitions.
#include "tests/support/random.h"
#include "tests/support/signals.h"
#include "tests/support/testing.h"
#include "tests/ui/pixels.h"
#include "tests/ui/rig.h"
#include "ui/tabs/meters/tiles.h"

#include <stdlib.h>
#include <string.h>

enum { RATE = 48000 };

static Rig* meters_rig(unsigned channels) {
  Rig* const rig = rig_new(channels, RATE);
  hosted_set(rig->feed->plugin, PORT_TRACK_PITCH, 0);
  rig_resize(rig, MIN_WIDTH, MIN_HEIGHT);
  rig_show_tab(rig, TAB_METERS);
  return rig;
}

static MetersState* state_of(const Rig* rig) {
  return rig_state(rig, TAB_METERS);
}

static MeterTile tile_of(const Rig* rig, TileId id) {
  return meters_tile(state_of(rig), rig->model, id);
}

/// EBU Tech 3341: on both channels, it measures as many LUFS as it has dBFS.
static Tone calibration_tone(double level_db) {
  return (Tone){.hz = 1000, .amplitude = pow(10, level_db / 20)};
}

TEST(the_figures_and_the_graph_give_the_ebu_tone_its_loudness) {
  Rig* const rig = meters_rig(2);
  rig_set_view(rig, VIEW_LOUDNESS_SECONDS, 15);
  rig->feed->turns = 0.75; // From a zero crossing, or the onset would overshoot
  rig_play(rig, calibration_tone(-23), 4);
  for (TileId id = TILE_INTEGRATED; id <= TILE_MOMENTARY; ++id) {
    assert_string_equal(tile_of(rig, id).value.text, "−23.0");
  }
  assert_string_equal(tile_of(rig, TILE_TRUE_PEAK).value.text, "−23.0");
  assert_string_equal(tile_of(rig, TILE_INTEGRATED).remark.text, "9.0 LU under");

  rig_set_view(rig, VIEW_TARGET_LUFS, -23);
  assert_int_equal(tile_of(rig, TILE_INTEGRATED).colour, COLOUR_IN_TUNE);
  Rect plot = rig_spot(rig, SPOT_GRAPH, 0);
  const Patch line = find_colour(rig->image, cut_right(&plot, 10), COLOUR_SHORT_TERM, 90);
  assert_near(line.y, find_colour(rig->image, cut_right(&plot, 24), COLOUR_IN_TUNE, 0).y, 1.5);
  assert_non_null(strstr(rig_readout(rig, rect_right(plot) + 30, plot.y).text, "short-term −23.0"));
  rig_free(rig);
}

TEST(loudness_stays_on_until_it_is_turned_off_and_a_click_restarts_it) {
  Rig* const rig = meters_rig(1);
  rig_play(rig, calibration_tone(0), 1);
  assert_string_equal(tile_of(rig, TILE_MOMENTARY).value.text, "−3.0");
  assert_int_equal(tile_of(rig, TILE_TRUE_PEAK).colour, COLOUR_WARNING);
  Line caveat;
  assert_false(meters_caveat(state_of(rig), rig->model, &caveat));
  assert_non_null(strstr(caveat.text, "one channel"));

  rig_show_tab(rig, TAB_SPECTROGRAM);
  rig_reopen(rig, 1);
  rig_play(rig, calibration_tone(-20), 0.5);
  assert_near(hosted_get(rig->feed->plugin, PORT_LOUDNESS), 1, 0);
  rig_show_tab(rig, TAB_METERS);
  for (int restart = 0; restart < 2; ++restart) {
    rig_click_box(rig, rig_spot(rig, SPOT_RESTART, 0));
    rig_play(rig, calibration_tone(-20), 0.8);
    assert_string_equal(tile_of(rig, TILE_INTEGRATED).value.text, "−23.0");
    assert_at_most(state_of(rig)->levels.seconds, 0.81);
  }
  rig_click_box(rig, rig_spot(rig, SPOT_LOUDNESS, 0));
  rig_reopen(rig, 1);
  rig_play(rig, calibration_tone(-20), 0.2);
  assert_near(hosted_get(rig->feed->plugin, PORT_LOUDNESS), 0, 0);
  rig_free(rig);
}

TEST(missed_audio_makes_the_reading_incomplete) {
  Rig* const rig = meters_rig(2);
  rig_play(rig, calibration_tone(-23), 0.5);
  LevelsMessage levels = state_of(rig)->levels;
  levels.skipped = 1;
  rig_deliver(rig, &(Message){MESSAGE_LEVELS, .levels = levels});
  Line caveat;
  assert_true(meters_caveat(state_of(rig), rig->model, &caveat));
  assert_memory_equal(caveat.text, "Incomplete", 10);
  rig_free(rig);
}

/// Sines at the middles of bands, with the right channel some degrees behind the left.
static void play_apart(Rig* rig, const int* bands, const double* degrees, size_t count) {
  const size_t length = 3 * RATE / 2;
  float* const left = signal_new(length);
  float* const right = signal_new(length);
  for (size_t tone = 0; tone < count; ++tone) {
    const double step = 2 * M_PI * stereo_band_hz(bands[tone]) / RATE;
    for (size_t i = 0; i < length; ++i) {
      const double fade = fmin(1, 10.0 * (double)i / RATE);
      left[i] += (float)(0.2 * fade * sin(step * (double)i));
      right[i] += (float)(0.2 * fade * sin(step * (double)i - degrees[tone] * M_PI / 180));
    }
  }
  rig_play_samples(rig, left, right, length);
  free(left);
  free(right);
}

TEST(each_band_has_the_cosine_of_its_phase_difference) {
  const int bands[] = {10, 15, 20, 25};
  const double degrees[] = {180, 0, 60, 90};
  Rig* const rig = meters_rig(2);
  play_apart(rig, bands, degrees, COUNT_OF(bands));
  for (size_t i = 0; i < COUNT_OF(bands); ++i) {
    const StereoReading reading = stereo_bands_read(&state_of(rig)->bands, bands[i]);
    const double radians = degrees[i] * M_PI / 180;
    assert_near(reading.correlation, cos(radians), 0.01);
    assert_near(fmax(reading.mono_db, -30), fmax(20 * log10(fabs(cos(radians / 2))), -30), 0.05);
  }
  assert_false(stereo_bands_read(&state_of(rig)->bands, 2).sounds);
  assert_near(state_of(rig)->correlation, (-1 + 1 + 0.5 + 0) / 4, 0.02);
  rig_free(rig);
}

TEST(the_goniometer_stands_upright_for_mono_and_lies_flat_out_of_phase) {
  for (int inverted = 0; inverted < 2; ++inverted) {
    Rig* const rig = meters_rig(2);
    play_apart(rig, (int[]){15}, (double[]){180 * inverted}, 1);
    const Rect area = rig_spot(rig, SPOT_GONIOMETER, 0);
    const Rect line = inverted ? rect_inset(area, 0, area.height / 2 - 2)
                               : rect_inset(area, area.width / 2 - 2, 0);
    const int count = find_colour(rig->image, line, COLOUR_PITCH, 110).count;
    assert_true(count > 50);
    assert_int_equal(find_colour(rig->image, area, COLOUR_PITCH, 110).count, count);
    rig_free(rig);
  }
}

TEST(the_log_gives_the_loudest_of_any_stretch_and_stays_within_its_ring) {
  static LoudnessLog log;
  static float told[LOUDNESS_LOG_POINTS + 5000];
  Random random = {13};
  for (size_t i = 0; i < COUNT_OF(told); ++i) {
    told[i] = (float)random_between(&random, -60, 0);
    loudness_log_add(&log, (double)i / 10, &(LevelsMessage){.momentary_lufs = told[i]});
  }
  assert_true(isnan(loudness_log_read(&log, 0, 499).seconds));
  for (int trial = 0; trial < 300; ++trial) {
    const size_t first = 5000 + random_below(&random, LOUDNESS_LOG_POINTS - 50);
    const size_t end = first + 1 + random_below(&random, 50);
    float loudest = -INFINITY;
    for (size_t i = first; i < end; ++i) {
      loudest = fmaxf(loudest, told[i]);
    }
    assert_near(loudness_log_read(&log, ((double)first - 0.5) / 10, ((double)end - 0.5) / 10)
                    .momentary_lufs,
                loudest, 0);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(the_figures_and_the_graph_give_the_ebu_tone_its_loudness),
      cmocka_unit_test(loudness_stays_on_until_it_is_turned_off_and_a_click_restarts_it),
      cmocka_unit_test(missed_audio_makes_the_reading_incomplete),
      cmocka_unit_test(each_band_has_the_cosine_of_its_phase_difference),
      cmocka_unit_test(the_goniometer_stands_upright_for_mono_and_lies_flat_out_of_phase),
      cmocka_unit_test(the_log_gives_the_loudest_of_any_stretch_and_stays_within_its_ring),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
