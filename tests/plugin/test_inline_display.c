// The inline display, as Ardour and Carla use it.
#include "plugin/lv2/inline_display.h"
#include "plugin/protocol/view_settings.h"
#include "tests/plugin/window_side.h"
#include "tests/support/draft.h"

#include <lv2/atom/util.h>

enum { WIDTH = 100, COUNT = 24000 };

static InlineImage* render(LilvInstance* instance, uint32_t width, uint32_t most_height) {
  const InlineDisplayInterface* const display =
      lilv_instance_get_extension_data(instance, INLINE_DISPLAY_INTERFACE_URI);
  return display->render(lilv_instance_get_handle(instance), width, most_height);
}

/// The first row of a column that the curve or the text lights, or the height.
static int top_lit(const InlineImage* image, int x) {
  int y = 0;
  while (y < image->height &&
         (((const uint32_t*)&image->data[y * image->stride])[x] >> 8 & 0xFF) < 0x80) {
    ++y;
  }
  return y;
}

TEST(the_spectrum_is_computed_only_once_the_host_has_asked_for_a_picture) {
  Rig* const rig = rig_new((RigOptions){0});
  LilvInstance* const instance = hosted_instance(rig->hosted);
  const float* const sine = rig_sine(COUNT, 660 / RIG_RATE, 0.1);
  rig_play(rig, sine, NULL, COUNT);
  const InlineImage* image = render(instance, WIDTH, 45);
  assert_true(image->width == WIDTH && image->height == 45 && image->stride >= 4 * WIDTH);
  assert_int_equal(top_lit(image, WIDTH / 2), 45);
  for (int done = 0; done < COUNT; done += COUNT / 10) {
    rig_play(rig, &sine[done], NULL, COUNT / 10);
    image = render(instance, WIDTH, 45);
  }
  assert_int_equal(top_lit(image, WIDTH / 2), 10); // 20 of 90 dB
  assert_int_equal(top_lit(image, WIDTH / 4), 45);
  assert_null(render(instance, 0, 45));
  assert_null(render(instance, WIDTH, 0));
  assert_in_range(render(instance, UINT32_MAX, UINT32_MAX)->width, WIDTH, 4096);
}

static void count_request(void* requests) {
  ++*(int*)requests;
}

TEST(a_host_with_the_feature_is_asked_15_times_a_second_and_the_tuner_tab_shows_the_note) {
  enum { BLOCK = 480, TUNER_TAB = 4 };
  int requests = 0;
  InlineDisplayHost display_host = {&requests, count_request};
  const LV2_Feature* const features[] = {
      &(LV2_Feature){INLINE_DISPLAY_QUEUE_DRAW_URI, &display_host},
      &(LV2_Feature){LV2_URID__map, host_urid_map(rig_host())}, NULL};
  LilvInstance* const instance =
      lilv_plugin_instantiate(host_plugin(rig_host(), PLUGIN_MONO), RIG_RATE, features);
  Draft tab;
  draft_begin(&tab, host_urid_map(rig_host()), host_uris(rig_host())->hs_View);
  draft_float(&tab, urid(VIEW_SETTINGS[VIEW_TAB].uri), TUNER_TAB);
  Draft control;
  lv2_atom_forge_init(&control.forge, host_urid_map(rig_host()));
  lv2_atom_forge_set_buffer(&control.forge, (uint8_t*)control.room, sizeof control.room);
  lv2_atom_forge_sequence_head(&control.forge, &control.object, 0);
  lv2_atom_forge_frame_time(&control.forge, 0);
  lv2_atom_forge_write(&control.forge, &tab.atom, lv2_atom_total_size(&tab.atom));
  lilv_instance_connect_port(instance, port_index(PLUGIN_MONO, PORT_CONTROL), &control.atom);
  lilv_instance_connect_port(instance, port_index(PLUGIN_MONO, PORT_FREEWHEEL), &(float){1});
  lilv_instance_connect_port(instance, port_index(PLUGIN_MONO, PORT_BACKEND),
                             &(float){BACKEND_CPU});
  lilv_instance_activate(instance);
  float* const sharp_a = rig_sine((size_t)RIG_RATE, 440 * exp2(25 / 1200.0) / RIG_RATE, 0.1);
  for (int done = 0; done < (int)RIG_RATE; done += BLOCK) {
    lilv_instance_connect_port(instance, port_index(PLUGIN_MONO, PORT_IN_L), &sharp_a[done]);
    lilv_instance_run(instance, BLOCK);
  }
  assert_int_equal(requests, 15);
  const InlineImage* const image = render(instance, WIDTH, 40);
  assert_int_equal(top_lit(image, WIDTH / 2 + 24), 30); // The needle, in the lowest quarter
  assert_int_equal(top_lit(image, WIDTH / 2 - 24), 40);
  lilv_instance_free(instance);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      ON_CPU(the_spectrum_is_computed_only_once_the_host_has_asked_for_a_picture),
      ON_CPU(a_host_with_the_feature_is_asked_15_times_a_second_and_the_tuner_tab_shows_the_note),
  };
  return cmocka_run_group_tests(tests, rig_open, rig_close);
}
