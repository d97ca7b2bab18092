#include "plugin/lv2/controls.h"
#include "tests/support/testing.h"

static Controls controls;

TEST(a_change_of_any_input_is_seen_once) {
  controls_init(&controls);
  controls_have_changed(&controls);
  for (Port port = 0; port < PORT_COUNT; ++port) {
    *controls.ports[port] = NAN;
    assert_int_equal(controls_have_changed(&controls), PORTS[port].kind == PORT_KIND_CONTROL_IN);
    assert_false(controls_have_changed(&controls));
  }
}

TEST(a_crossed_pitch_range_is_swapped_and_a_pulled_plug_is_the_default) {
  controls_init(&controls);
  controls_connect(&controls, PORT_PITCH_MIN, &(float){900});
  controls_connect(&controls, PORT_PITCH_MAX, &(float){-5});
  assert_near(controls_read(&controls, 1, (Audience){0}).pitch_limits.min_hz, 20, 0);
  assert_near(controls_read(&controls, 1, (Audience){0}).pitch_limits.max_hz, 900, 0);
  controls_connect(&controls, PORT_PITCH_MAX, NULL);
  assert_near(controls_read(&controls, 1, (Audience){0}).pitch_limits.max_hz, 4500, 0);
}

TEST(messages_need_a_notify_port_and_a_window_gets_pitch) {
  controls_init(&controls);
  *controls.ports[PORT_SEND_SPECTRUM] = *controls.ports[PORT_SEND_AUTOCORRELATION] = 1;
  const Settings unheard = controls_read(&controls, 1, (Audience){.has_window = true});
  assert_false(unheard.send_spectrum || unheard.send_pitch || unheard.send_autocorrelation ||
               unheard.send_display);
  const Settings heard = controls_read(&controls, 1, (Audience){true, true});
  assert_true(heard.send_spectrum && heard.send_pitch && heard.send_autocorrelation &&
              heard.send_display);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_change_of_any_input_is_seen_once),
      cmocka_unit_test(a_crossed_pitch_range_is_swapped_and_a_pulled_plug_is_the_default),
      cmocka_unit_test(messages_need_a_notify_port_and_a_window_gets_pitch),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
