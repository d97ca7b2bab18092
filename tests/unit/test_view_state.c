#include "plugin/lv2/view_state.h"
#include "tests/support/draft.h"
#include "tests/support/saved_state.h"
#include "tests/support/testing.h"
#include "tests/unit/urids.h"

static ViewState view;

static bool apply(ViewSetting setting, float value) {
  Draft draft;
  MessageReader message;
  draft_begin(&draft, map, uris.hs_View);
  draft_float(&draft, view.keys[setting], value);
  assert_true(message_open(&message, &uris, &draft.atom, sizeof draft.room));
  return view_state_apply(&view, &message);
}

static float other_value(ViewSetting setting) {
  const Range* const range = &VIEW_SETTINGS[setting].range;
  return range->fallback == range->maximum ? range->minimum : range->maximum;
}

/// Leaves `view` with no setting at its default.
static SavedState save_other_values(void) {
  SavedState saved = {0};
  view_state_init(&view, map);
  for (ViewSetting setting = 0; setting < VIEW_SETTING_COUNT; ++setting) {
    assert_true(apply(setting, other_value(setting)));
  }
  assert_int_equal(view_state_save(&view, &uris, saved_state_store, &saved), LV2_STATE_SUCCESS);
  return saved;
}

/// The first `default_count` settings must come back as their defaults.
static void assert_restores(SavedState* saved, unsigned default_count) {
  view_state_restore(&view, &uris, saved_state_retrieve, saved);
  for (ViewSetting setting = 0; setting < VIEW_SETTING_COUNT; ++setting) {
    const float fallback = VIEW_SETTINGS[setting].range.fallback;
    assert_near(view.values[setting], setting < default_count ? fallback : other_value(setting), 0);
  }
}

TEST(a_message_changes_only_what_it_validly_holds) {
  view_state_init(&view, map);
  assert_true(apply(VIEW_SECONDS, 1e9F));
  assert_false(apply(VIEW_SECONDS, 60));
  assert_false(apply(VIEW_SECONDS, NAN));
  assert_true(apply(VIEW_FLOOR_DB, -77));
  assert_near(view.values[VIEW_SECONDS], 60, 0);
}

TEST(every_setting_is_saved_portably_and_comes_back) {
  SavedState saved = save_other_values();
  for (size_t i = 0; i < saved.count; ++i) {
    assert_int_equal(saved.values[i].flags, LV2_STATE_IS_POD | LV2_STATE_IS_PORTABLE);
  }
  view_state_init(&view, map);
  assert_restores(&saved, 0);
}

TEST(a_damaged_value_takes_its_default) {
  SavedState saved = save_other_values();
  saved_state_find(&saved, view.keys[0])->key = 0;
  saved_state_find(&saved, view.keys[1])->type = uris.atom_Int;
  saved_state_find(&saved, view.keys[2])->size = 2;
  saved_state_find(&saved, view.keys[3])->real = INFINITY;
  assert_restores(&saved, 4);
}

TEST(an_unknown_version_gives_all_defaults) {
  SavedState saved = save_other_values();
  ++saved_state_find(&saved, uris.hs_stateVersion)->whole;
  assert_restores(&saved, VIEW_SETTING_COUNT);
}

TEST(a_host_that_cannot_store_is_told) {
  SavedState saved = {.count = COUNT_OF(saved.values) - 2};
  assert_int_equal(view_state_save(&view, &uris, saved_state_store, &saved),
                   LV2_STATE_ERR_NO_SPACE);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_message_changes_only_what_it_validly_holds),
      cmocka_unit_test(every_setting_is_saved_portably_and_comes_back),
      cmocka_unit_test(a_damaged_value_takes_its_default),
      cmocka_unit_test(an_unknown_version_gives_all_defaults),
      cmocka_unit_test(a_host_that_cannot_store_is_told),
  };
  return cmocka_run_group_tests(tests, urids_open, urids_close);
}
