#include "plugin/lv2/transport.h"

#include "plugin/protocol/display.h"
#include "plugin/protocol/song_time.h"

#include <math.h>

/// Beyond any song, and small enough that no sum overflows.
#define LAST_FRAME 1e15
#define LAST_BAR 1e9
#define HIGHEST_SPEED 1000.0
/// A frame this near to the expected one is no jump. Qtractor's passes through a float.
#define JUMP_SECONDS 0.002
#define JUMP_SHARE 0x1p-22

/// Leaves `*value` alone unless the key is there and within the limits.
static bool read_within(const MessageReader* time, LV2_URID key, double low, double high,
                        double* value) {
  double number = 0;
  const bool is_valid = message_number(time, key, &number) && number >= low && number <= high;
  *value = is_valid ? number : *value;
  return is_valid;
}

static bool read_float(const MessageReader* time, LV2_URID key, double low, double high,
                       float* value) {
  double number = *value;
  const bool is_valid = read_within(time, key, low, high, &number);
  *value = (float)number;
  return is_valid;
}

static void take_frame(TransportMessage* known, const MessageReader* time) {
  double frame = 0;
  if (read_within(time, time->uris->time_frame, -LAST_FRAME, LAST_FRAME, &frame)) {
    const double tolerance = JUMP_SECONDS * known->sample_rate + JUMP_SHARE * fabs(frame);
    if (known->flags & TRANSPORT_HAS_FRAME && fabs(frame - (double)known->frame) > tolerance) {
      known->jumps = (known->jumps + 1) % (1 << 30);
    }
    known->frame = llround(frame);
    known->flags |= TRANSPORT_HAS_FRAME;
  }
}

/// Qtractor gives the count of beats before the bar as time:barBeat, and the whole beat within the
/// bar, from 1, as time:beat. No host that follows the standard can give such a pair.
static void mend_beat(TransportMessage* known, const TransportMessage* expected,
                      const MessageReader* time) {
  const float told = known->bar_beat;
  float beat = 0;
  if (told == floorf(told) &&
      read_float(time, time->uris->time_beat, 1, known->beats_per_bar, &beat) &&
      (told >= known->beats_per_bar || (told >= (float)known->bar && told != beat))) {
    const bool is_expected = expected->bar == known->bar && floorf(expected->bar_beat) == beat - 1;
    known->bar_beat = is_expected ? expected->bar_beat : beat - 1;
  }
}

static void take_bars(TransportMessage* known, const MessageReader* time) {
  const Uris* const uris = time->uris;
  const TransportMessage expected = *known;
  double bar = (double)known->bar;
  read_float(time, uris->time_beatsPerBar, 0.25, 1000, &known->beats_per_bar);
  read_float(time, uris->time_beatUnit, 1, 1024, &known->beat_unit);
  read_float(time, uris->time_beatsPerMinute, 1, 10000, &known->beats_per_minute);
  const bool has_beat = read_float(time, uris->time_barBeat, -LAST_BAR, LAST_BAR, &known->bar_beat);
  const bool has_bar = read_within(time, uris->time_bar, -LAST_BAR, LAST_BAR, &bar);
  known->bar = llround(bar);
  if (has_bar && has_beat && known->beats_per_bar > 0 && known->beats_per_minute > 0) {
    known->flags |= TRANSPORT_HAS_BARS;
    mend_beat(known, &expected, time);
  }
}

void transport_take(TransportMessage* known, const MessageReader* time, int64_t position) {
  *known = transport_at(*known, position);
  read_float(time, time->uris->time_speed, -HIGHEST_SPEED, HIGHEST_SPEED, &known->speed);
  take_frame(known, time);
  take_bars(known, time);
}
