#include "plugin/protocol/ports.h"
#include "tests/support/random.h"
#include "tests/support/testing.h"

#include <string.h>

static float constrained(Port port, float value) {
  return range_constrain(&PORTS[port].range, value);
}

TEST(values_take_the_nearest_choice) {
  assert_near(constrained(PORT_FFT_SIZE, 767), 512, 0);
  assert_near(constrained(PORT_FFT_SIZE, 777.7F), 1024, 0);
  assert_near(constrained(PORT_FFT_SIZE, INFINITY), 32768, 0);
  assert_near(constrained(PORT_HOP, -1), 32, 0);
  assert_near(constrained(PORT_TAPER, 2.6F), 3, 0);
  assert_near(constrained(PORT_TRACK_PITCH, 0.3F), 1, 0);
  assert_near(constrained(PORT_TRACK_PITCH, -0.3F), 0, 0);
  assert_near(constrained(PORT_TUNING, 432.1F), 432.1F, 0);
  assert_near(constrained(PORT_TUNING, NAN), 440, 0);
}

TEST(any_bits_give_a_value_in_range_that_stays_put) {
  Random random = {1};
  for (int i = 0; i < 20000; ++i) {
    const Range* const range = &PORTS[PORT_FFT_SIZE + random_below(&random, 14)].range;
    const uint32_t bits = random_bits(&random);
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    value = range_constrain(range, value);
    assert_true(value >= range->minimum && value <= range->maximum);
    assert_near(range_constrain(range, value), value, 0);
  }
}

TEST(hop_is_held_within_the_frame) {
  assert_int_equal(ports_effective_hop(256, 8192), 256);
  assert_int_equal(ports_effective_hop(32768, 32), 512);
  assert_int_equal(ports_effective_hop(4096, 128), 128);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(values_take_the_nearest_choice),
      cmocka_unit_test(any_bits_give_a_value_in_range_that_stays_put),
      cmocka_unit_test(hop_is_held_within_the_frame),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
