// What a window asks for and gets.
#include "plugin/protocol/display.h"
#include "tests/plugin/window_side.h"
#include "tests/support/draft.h"
#include "tests/support/textbook.h"

#include <lv2/state/state.h>

enum { SECOND = 48000, TENTH = SECOND / 10 };

static int32_t int_of(const MessageReader* message, LV2_URID key) {
  int32_t value = 0;
  assert_true(message_int(message, key, &value));
  return value;
}

static int64_t position_of(const MessageReader* message) {
  int64_t position = 0;
  assert_true(message_long(message, message->uris->hs_position, &position));
  return position;
}

static Rig* subscribed_rig(RigOptions options) {
  Rig* const rig = rig_new(options);
  window_ask(rig, rig->uris->hs_Subscribe, 1);
  return rig;
}

static size_t columns_in(Rig* rig, size_t sample_count) {
  rig_forget(rig);
  rig_play(rig, rig_noise(sample_count, 0.1, 1), NULL, sample_count);
  return rig_count(rig, rig->uris->hs_Column);
}

TEST(columns_follow_each_other_and_show_a_tone) {
  Rig* const rig = subscribed_rig((RigOptions){0});
  const Uris* const uris = rig->uris;
  rig_set(rig, PORT_HOP, 128);
  rig_play(rig, rig_sine(3 * TENTH, 100.25 / 4096, 0.1), NULL, 3 * TENTH);
  assert_int_equal(rig->slice_count, 0);
  assert_true(rig->pitch_count > 20);
  int64_t columns = 0;
  for (const MessageReader* message = rig->messages; message < &rig->messages[rig->message_count];
       ++message) {
    uint32_t bytes = 0;
    const ColumnCell* const cells = message_chunk(message, uris->hs_cells, &bytes);
    if (message->type == uris->hs_Column) {
      assert_int_equal(int_of(message, uris->hs_fftSize), 4096);
      assert_int_equal(int_of(message, uris->hs_span), 512);
      assert_int_equal(position_of(message), columns++ * 512 + (3 * 128 + 4096) / 2);
      assert_int_equal(bytes, column_cell_count(4096) * sizeof *cells);
      assert_near(COLUMN_FLOOR_DB + (float)cells[100].level * COLUMN_STEP_DB, -20.35, 0.32);
      assert_int_equal(cells[100].frequency, COLUMN_FREQUENCY_STEPS / 4);
      assert_int_equal(cells[900].level, 0);
    }
  }
  assert_int_equal(columns, ((3 * TENTH - 4096) / 128 + 1) / 4);
}

TEST(a_lag_curve_is_the_autocorrelation_of_the_audio_around_it) {
  Rig* const rig = subscribed_rig((RigOptions){0});
  const float* const sine = rig_sine(5 * TENTH, 1 / 321.0, 0.3);
  rig->block_length = 800;
  rig_play(rig, sine, NULL, 5 * TENTH);
  assert_in_range(rig_count(rig, rig->uris->hs_LagCurve), 14, 16);
  const MessageReader* const curve = rig_last(rig, rig->uris->hs_LagCurve);
  uint32_t count = 0;
  const int8_t* const points = message_chunk(curve, rig->uris->hs_value, &count);
  const uint32_t span = (uint32_t)int_of(curve, rig->uris->hs_span);
  const uint32_t size = 2 * count * span;
  const float* const used = &sine[position_of(curve) - size / 2];
  const double scale = DISPLAY_LAG_FULL_SCALE / textbook_lag(used, NULL, size, 0);
  assert_in_range(count, 1, DISPLAY_MAX_LAGS);
  for (uint32_t i = 0; i < count; i += 7) {
    assert_near(points[i], scale * textbook_lag(used, NULL, size, i * span), 0.51);
  }
}

TEST(display_messages_last_as_long_as_some_lease) {
  Rig* const rig = rig_new((RigOptions){0});
  assert_int_equal(columns_in(rig, 2 * TENTH), 0);
  window_ask(rig, rig->uris->hs_Subscribe, 1);
  window_ask(rig, rig->uris->hs_Subscribe, 2);
  assert_true(columns_in(rig, TENTH));
  window_ask(rig, rig->uris->hs_Unsubscribe, 1);
  assert_true(columns_in(rig, TENTH));
  rig->options.live = true;
  rig_set(rig, PORT_FREEWHEEL, 0);
  columns_in(rig, 20 * TENTH);
  rig->options.live = false;
  rig_set(rig, PORT_FREEWHEEL, 1);
  columns_in(rig, TENTH);
  assert_int_equal(columns_in(rig, TENTH) + rig->pitch_count + rig->message_count, 0);
  window_ask(rig, rig->uris->hs_Subscribe, 3);
  assert_true(columns_in(rig, TENTH));
  window_ask(rig, rig->uris->hs_Unsubscribe, 3);
  assert_int_equal(columns_in(rig, TENTH), 0);
}

/// A window renews by the clock, which a render outruns.
TEST(a_lease_lasts_through_a_fast_render) {
  Rig* const rig = subscribed_rig((RigOptions){0});
  rig_set(rig, PORT_HOP, 4096);
  rig_set(rig, PORT_TRACK_PITCH, 0);
  rig_play(rig, rig_silence(3 * SECOND), NULL, 3 * SECOND);
  assert_true(columns_in(rig, TENTH));
}

TEST(each_subscription_is_answered_with_the_status_and_the_view) {
  Rig* const rig = subscribed_rig((RigOptions){0});
  for (int renewal = 0; renewal < 2; ++renewal) {
    columns_in(rig, TENTH);
    assert_int_equal(rig_count(rig, rig->uris->hs_Status), 1);
    assert_int_equal(rig_count(rig, rig->uris->hs_View), 1);
    window_ask(rig, rig->uris->hs_Subscribe, 1);
  }
}

TEST(a_changed_view_is_echoed_and_marks_the_project_as_changed) {
  Rig* const rig = subscribed_rig((RigOptions){0});
  columns_in(rig, 1);
  for (size_t repeat = 0; repeat < 2; ++repeat) {
    window_set(rig, HOPSCOPE_PREFIX "viewSeconds", 1000);
    rig_play(rig, rig_silence(1), NULL, 1);
    assert_near(window_setting(rig, HOPSCOPE_PREFIX "viewSeconds"), 60, 0);
    assert_int_equal(rig_count(rig, urid(LV2_STATE__StateChanged)), 1);
  }
}

TEST(a_column_that_can_never_fit_is_dropped_and_holds_nothing_up) {
  Rig* const rig = subscribed_rig((RigOptions){.notify_bytes = 4096});
  assert_int_equal(columns_in(rig, 4096 + 9 * 512), 0);
  assert_near(rig_get(rig, PORT_DROPPED), 10, 0);
  assert_true(rig->pitch_count > 20 && rig_count(rig, rig->uris->hs_LagCurve));
}

TEST(malformed_messages_do_not_spoil_a_good_one_after_them) {
  Rig* const rig = rig_new((RigOptions){0});
  Draft draft;
  draft_begin(&draft, host_urid_map(rig_host()), rig->uris->hs_Subscribe);
  hosted_send(rig->hosted, &draft.atom); // With no client
  draft_int(&draft, rig->uris->hs_client, 1);
  for (uint32_t size = draft.atom.size - 5; size; --size) {
    draft.atom.size = size;
    assert_true(hosted_send(rig->hosted, &draft.atom));
  }
  hosted_send(rig->hosted, &(LV2_Atom){0, 0});
  window_set(rig, HOPSCOPE_PREFIX "viewSeconds", 3);
  assert_int_equal(columns_in(rig, 2 * TENTH), 0);
  window_ask(rig, rig->uris->hs_Subscribe, 1);
  assert_true(columns_in(rig, TENTH));
  assert_near(window_setting(rig, HOPSCOPE_PREFIX "viewSeconds"), 3, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      ON_BOTH_BACKENDS(columns_follow_each_other_and_show_a_tone),
      ON_BOTH_BACKENDS(a_lag_curve_is_the_autocorrelation_of_the_audio_around_it),
      ON_CPU(display_messages_last_as_long_as_some_lease),
      ON_CPU(a_lease_lasts_through_a_fast_render),
      ON_CPU(each_subscription_is_answered_with_the_status_and_the_view),
      ON_CPU(a_changed_view_is_echoed_and_marks_the_project_as_changed),
      ON_CPU(a_column_that_can_never_fit_is_dropped_and_holds_nothing_up),
      ON_CPU(malformed_messages_do_not_spoil_a_good_one_after_them),
  };
  return cmocka_run_group_tests(tests, rig_open, rig_close);
}
