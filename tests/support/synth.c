#include "tests/support/synth.h"

#include "tests/support/testing.h"

enum { DATA_ENTRY = 6, RPN_LOW = 100, RPN_HIGH = 101 };

static void take_control(Synth* synth, int number, uint8_t control, uint8_t value) {
  SynthChannel* const channel = &synth->channels[number];
  channel->controls[control] = value;
  if (control == DATA_ENTRY) {
    assert_int_equal(channel->controls[RPN_HIGH], 0);
    if (channel->controls[RPN_LOW] == 0) {
      channel->bend_range = value;
    } else {
      assert_true(channel->controls[RPN_LOW] == 6 && number == 0);
      synth->zone_channels = value;
    }
  }
}

void synth_take(Synth* synth, const uint8_t* bytes) {
  assert_true(bytes[1] < 128 && bytes[2] < 128);
  const int number = bytes[0] & 15;
  SynthChannel* const channel = &synth->channels[number];
  uint8_t* const velocity = &channel->velocities[bytes[1]];
  switch (bytes[0] >> 4) {
  case 0x9:
    assert_true(!*velocity && bytes[2]);
    assert_false(synth->zone_channels && number == 0);
    *velocity = bytes[2];
    ++synth->sounding;
    ++synth->presses;
    break;
  case 0x8:
    assert_true(*velocity);
    *velocity = 0;
    --synth->sounding;
    break;
  case 0xB:
    take_control(synth, number, bytes[1], bytes[2]);
    break;
  case 0xE:
    channel->bend = bytes[1] + 128 * bytes[2] - 8192;
    assert_true(channel->bend_range || !channel->bend);
    break;
  default:
    fail_msg("status %#x", bytes[0]);
  }
}

double synth_pitch(const Synth* synth, int key) {
  for (size_t i = 0; i < COUNT_OF(synth->channels); ++i) {
    const SynthChannel* const channel = &synth->channels[i];
    if (channel->velocities[key]) {
      return key + channel->bend / 8192.0 * channel->bend_range;
    }
  }
  return NAN;
}
