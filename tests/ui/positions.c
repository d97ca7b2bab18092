#include "tests/ui/positions.h"

#include "tests/support/testing.h"

/// `beat` is left out if it is 0.
static void send(Feed* feed, HostPosition position, double beat) {
  const Uris* const uris = host_uris(feed->host);
  uint64_t words[32];
  LV2_Atom_Forge forge = uris->forge;
  LV2_Atom_Forge_Frame object;
  lv2_atom_forge_set_buffer(&forge, (uint8_t*)words, sizeof words);
  lv2_atom_forge_object(&forge, &object, 0, uris->time_Position);
#define ADD(kind, key, value)                                                                      \
  (lv2_atom_forge_key(&forge, uris->key), lv2_atom_forge_##kind(&forge, value))
  ADD(long, time_frame, position.frame);
  ADD(float, time_speed, position.speed);
  if (position.beats_per_minute != 0) {
    ADD(long, time_bar, position.bar);
    ADD(float, time_barBeat, position.bar_beat);
    ADD(int, time_beatUnit, 4);
    ADD(float, time_beatsPerBar, position.beats_per_bar);
    ADD(float, time_beatsPerMinute, position.beats_per_minute);
  }
  if (beat != 0) {
    ADD(double, time_beat, beat);
  }
#undef ADD
  assert_true(hosted_send(feed->plugin, (const LV2_Atom*)words));
}

void feed_send_position(Feed* feed, HostPosition position) {
  send(feed, position, 0);
}

void feed_send_position_as_qtractor(Feed* feed, HostPosition position) {
  const double beat = floorf(position.bar_beat) + 1;
  position.frame = (int64_t)(float)position.frame;
  position.bar_beat = (float)position.bar * position.beats_per_bar;
  send(feed, position, beat);
}
