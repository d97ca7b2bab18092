#include "plugin/lv2/state.h"
#include "plugin/protocol/name_parameter.h"
#include "tests/support/draft.h"
#include "tests/support/saved_state.h"
#include "tests/support/testing.h"
#include "tests/unit/urids.h"

static Link own_link;
static ProjectData data;

static void start_afresh(void) {
  project_data_destroy(&data);
  own_link.uris = uris;
  project_data_init(memset(&data, 0, sizeof data), &own_link, map);
}

/// True if that changed it.
static bool apply(ViewSetting setting, float value) {
  Draft draft;
  draft_begin(&draft, map, uris.hs_View);
  draft_float(&draft, uris.view_keys[setting], value);
  data.news = 0;
  state_tell(&data, &draft.atom);
  return data.news & NEWS_STATE_CHANGED;
}

static float other_value(ViewSetting setting) {
  const Range* const range = &VIEW_SETTINGS[setting].range;
  return range->fallback == range->maximum ? range->minimum : range->maximum;
}

/// Leaves `view` with no setting at its default.
static SavedState save_other_values(void) {
  SavedState saved = {0};
  start_afresh();
  for (ViewSetting setting = 0; setting < VIEW_SETTING_COUNT; ++setting) {
    assert_true(apply(setting, other_value(setting)));
  }
  assert_int_equal(state_save(&data, saved_state_store, &saved), LV2_STATE_SUCCESS);
  return saved;
}

/// The first `default_count` settings must come back as their defaults.
static void assert_restores(SavedState* saved, unsigned default_count) {
  state_restore(&data, saved_state_retrieve, saved, false);
  for (ViewSetting setting = 0; setting < VIEW_SETTING_COUNT; ++setting) {
    const float fallback = VIEW_SETTINGS[setting].range.fallback;
    assert_near(data.view[setting], setting < default_count ? fallback : other_value(setting), 0);
  }
}

TEST(a_message_changes_only_what_it_validly_holds) {
  start_afresh();
  assert_true(apply(VIEW_SECONDS, 1e9F));
  assert_false(apply(VIEW_SECONDS, 60));
  assert_false(apply(VIEW_SECONDS, NAN));
  assert_true(apply(VIEW_FLOOR_DB, -77));
  assert_near(data.view[VIEW_SECONDS], 60, 0);
}

TEST(every_setting_is_saved_portably_and_comes_back) {
  SavedState saved = save_other_values();
  for (size_t i = 0; i < saved.count; ++i) {
    assert_int_equal(saved.values[i].flags, LV2_STATE_IS_POD | LV2_STATE_IS_PORTABLE);
  }
  start_afresh();
  assert_restores(&saved, 0);
}

TEST(a_damaged_value_takes_its_default) {
  SavedState saved = save_other_values();
  saved_state_find(&saved, uris.view_keys[0])->key = 0;
  saved_state_find(&saved, uris.view_keys[1])->type = uris.atom_Int;
  saved_state_find(&saved, uris.view_keys[2])->size = 2;
  saved_state_find(&saved, uris.view_keys[3])->real = INFINITY;
  assert_restores(&saved, 4);
}

TEST(an_unknown_version_gives_all_defaults) {
  SavedState saved = save_other_values();
  ++saved_state_find(&saved, uris.hs_stateVersion)->whole;
  assert_restores(&saved, VIEW_SETTING_COUNT);
}

TEST(a_host_that_cannot_store_is_told) {
  SavedState saved = {.count = COUNT_OF(saved.values) - 2};
  assert_int_equal(state_save(&data, saved_state_store, &saved), LV2_STATE_ERR_NO_SPACE);
}

static void attach(Slot slot, const char* bytes, uint32_t size) {
  static uint64_t atom[MAX_ATTACHMENT_BYTES];
  message_encode(&uris,
                 &(Message){MESSAGE_ATTACHMENT, .attachment = {(int32_t)slot, {bytes, size}}},
                 (LV2_Atom*)atom);
  state_tell(&data, (LV2_Atom*)atom);
}

static SavedState save_named(const char* name) {
  SavedState saved = {0};
  const NameAtom set = name_parameter_encode(&uris, name);
  start_afresh();
  state_tell(&data, &set.atom);
  attach(SLOT_FIRST_TAKE, "a take", 6);
  assert_int_equal(state_save(&data, saved_state_store, &saved), LV2_STATE_SUCCESS);
  return saved;
}

TEST(the_identity_and_the_attachments_come_back) {
  SavedState saved = save_named("Bäss");
  const int32_t id = data.identity.id;
  const int32_t serial = project_data_identity(&data).identity.serial;
  start_afresh();
  assert_string_equal(data.identity.name, "Hopscope 1");
  state_restore(&data, saved_state_retrieve, &saved, false);
  assert_int_equal(data.identity.id, id);
  assert_int_not_equal(project_data_identity(&data).identity.serial, serial);
  assert_string_equal(data.identity.name, "Bäss");
  assert_int_equal(project_data_filled_slots(&data), NEWS_FIRST_SLOT << SLOT_FIRST_TAKE);
  assert_memory_equal(data.attachments[SLOT_FIRST_TAKE].bytes, "a take", 6);
}

TEST(a_duplicate_is_someone_else) {
  static ProjectData duplicate;
  SavedState saved = save_named("");
  project_data_init(&duplicate, &own_link, map);
  state_restore(&duplicate, saved_state_retrieve, &saved, false);
  assert_int_not_equal(duplicate.identity.id, data.identity.id);
  assert_string_equal(duplicate.identity.name, "Hopscope 2");
  project_data_destroy(&duplicate);
}

TEST(a_factory_preset_costs_no_take_and_no_name) {
  save_named("Voice");
  state_restore(&data, saved_state_retrieve, &(SavedState){0}, true);
  assert_string_equal(data.identity.name, "Voice");
  assert_int_equal(data.attachments[SLOT_FIRST_TAKE].size, 6);
}

TEST(a_name_stays_text_and_an_attachment_that_is_too_large_is_refused) {
  static char long_text[SMALL_ATTACHMENT_BYTES + 1];
  for (size_t i = 0; i < 999; ++i) {
    long_text[i] = "\xE2\x99\xAF"[i % 3];
  }
  save_named(long_text);
  assert_int_equal(strlen(data.identity.name), 63);
  save_named("a\n\xE9");
  assert_string_equal(data.identity.name, "a\uFFFD\uFFFD");
  attach(SLOT_OVERLAYS, "kept", 4);
  attach(SLOT_OVERLAYS, long_text, sizeof long_text);
  attach(SLOT_COUNT, "none", 4);
  assert_int_equal(data.attachments[SLOT_OVERLAYS].size, 4);
}

TEST(a_users_preset_costs_no_take_and_no_name) {
  SavedState other_tracks = save_named("Bass");
  SavedState own = save_named("Voice");
  attach(SLOT_FIRST_TAKE + 1, "newer", 5);
  state_restore(&data, saved_state_retrieve, &own, true);
  assert_int_equal(data.attachments[SLOT_FIRST_TAKE + 1].size, 5);

  attach(SLOT_FIRST_TAKE, "mine", 4);
  apply(VIEW_TRACK_COLOUR, 3);
  state_restore(&data, saved_state_retrieve, &other_tracks, true);
  assert_string_equal(data.identity.name, "Voice");
  assert_near(data.view[VIEW_TRACK_COLOUR], 3, 0);
  assert_int_equal(data.attachments[SLOT_FIRST_TAKE].size, 4);
}

TEST(a_host_may_restore_a_project_after_the_first_run) {
  SavedState saved = save_named("Bass");
  start_afresh();
  state_restore(&data, saved_state_retrieve, &saved, true);
  assert_string_equal(data.identity.name, "Bass");
  assert_int_equal(data.attachments[SLOT_FIRST_TAKE].size, 6);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_message_changes_only_what_it_validly_holds),
      cmocka_unit_test(every_setting_is_saved_portably_and_comes_back),
      cmocka_unit_test(a_damaged_value_takes_its_default),
      cmocka_unit_test(an_unknown_version_gives_all_defaults),
      cmocka_unit_test(the_identity_and_the_attachments_come_back),
      cmocka_unit_test(a_duplicate_is_someone_else),
      cmocka_unit_test(a_factory_preset_costs_no_take_and_no_name),
      cmocka_unit_test(a_name_stays_text_and_an_attachment_that_is_too_large_is_refused),
      cmocka_unit_test(a_host_that_cannot_store_is_told),
      cmocka_unit_test(a_users_preset_costs_no_take_and_no_name),
      cmocka_unit_test(a_host_may_restore_a_project_after_the_first_run),
  };
  return cmocka_run_group_tests(tests, urids_open, urids_close);
}
