#include "cli/frame_joiner.h"
#include "plugin/lv2/notify.h"
#include "tests/support/signals.h"
#include "tests/support/testing.h"
#include "tests/unit/urids.h"

#include <stdlib.h>

enum { BINS = 129, PLANES = 4, GUARD = 0xA5, LARGEST = 2400 };

static Notify notify;
static union {
  LV2_Atom_Sequence sequence;
  uint8_t bytes[LARGEST + 64];
} port;
static float payload[PLANES][BINS];

static void begin(uint32_t stated_size) {
  memset(port.bytes, GUARD, sizeof port);
  port.sequence.atom = (LV2_Atom){stated_size, uris.atom_Chunk};
  notify.uris = &uris;
  notify_begin(&notify, &port.sequence);
}

/// Opens the one message that was written, and checks that the room was kept to.
static bool read_back(uint32_t stated_size, MessageReader* message) {
  // The least that a host can mean by a size of 8 is room for an empty sequence.
  const size_t room = stated_size < 8 ? 8 : stated_size < 16 ? 16 : stated_size;
  for (size_t i = room; i < sizeof port; ++i) {
    assert_true(port.bytes[i] == GUARD);
  }
  assert_int_equal(port.sequence.atom.type, stated_size < 8 ? uris.atom_Chunk : uris.atom_Sequence);
  if (port.sequence.atom.size <= sizeof port.sequence.body) {
    return false;
  }
  const LV2_Atom* const atom = &lv2_atom_sequence_begin(&port.sequence.body)->body;
  assert_int_equal(port.sequence.atom.size, 16 + lv2_atom_pad_size(lv2_atom_total_size(atom)));
  assert_true(message_open(message, &uris, atom, lv2_atom_total_size(atom)));
  return true;
}

TEST(slices_join_up_to_the_frame_in_any_room) {
  FrameJoiner* const joiner = frame_joiner_new();
  Message whole = {MESSAGE_SPECTRUM, .frame = {77, 48000, .fft_size = 256}};
  for (int plane = 0; plane < PLANES; ++plane) {
    signal_add_noise(payload[plane], BINS, 1, (uint64_t)plane);
    whole.frame.planes[plane] = (Floats){payload[plane], BINS};
  }
  MessageQueue queue = {0};
  assert_true(message_queue_init(&queue, 4096) &&
              message_queue_push(&queue, &uris, &whole, (Queued){0}));
  for (uint32_t size = 264; size < LARGEST; size += 7) {
    JoinedFrame frame = {0};
    for (NotifyResult result = NOTIFY_NO_ROOM; result != NOTIFY_SENT;) {
      begin(size);
      result = notify_queued(&notify, message_queue_peek(&queue));
      MessageReader message;
      assert_true(read_back(size, &message));
      assert_int_equal(frame_joiner_add(joiner, &message, &frame), result == NOTIFY_SENT);
    }
    const float* const planes[] = {frame.spectrum.magnitude_db, frame.spectrum.phase,
                                   frame.spectrum.frequency_hz, frame.spectrum.time_samples};
    assert_int_equal(frame.position, 77);
    for (int plane = 0; plane < PLANES; ++plane) {
      assert_memory_equal(planes[plane], payload[plane], BINS * sizeof(float));
    }
  }
  message_queue_destroy(&queue);
  frame_joiner_free(joiner);
}

TEST(other_messages_go_whole_or_not_at_all) {
  const Message messages[] = {{.type = MESSAGE_PITCH},
                              {MESSAGE_COLUMN, .display.bytes = {payload, 36}},
                              {MESSAGE_LAG_CURVE, .display.bytes = {payload, 33}},
                              {MESSAGE_STATUS, .status = {"12345678", ""}},
                              {.type = MESSAGE_TRANSPORT}};
  for (size_t i = 0; i < COUNT_OF(messages); ++i) {
    MessageReader whole = {0};
    begin(LARGEST);
    assert_true(notify_message(&notify, &messages[i]) == NOTIFY_SENT && read_back(LARGEST, &whole));
    for (uint32_t size = 0; size < whole.size + 80; ++size) {
      MessageReader message = whole;
      begin(size);
      const bool sent = notify_message(&notify, &messages[i]) == NOTIFY_SENT;
      assert_int_equal(read_back(size, &message), sent);
      assert_int_equal(message.size, whole.size);
      assert_true(sent || size < whole.size + 40);
    }
  }
}

TEST(a_column_waits_only_if_it_could_ever_fit) {
  const Message column = {MESSAGE_COLUMN, .display.bytes = {payload, 500}};
  begin(1000);
  assert_int_equal(notify_message(&notify, &column), NOTIFY_SENT);
  assert_int_equal(notify_message(&notify, &column), NOTIFY_NO_ROOM);
  begin(500);
  assert_int_equal(notify_message(&notify, &column), NOTIFY_TOO_LARGE);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(slices_join_up_to_the_frame_in_any_room),
      cmocka_unit_test(other_messages_go_whole_or_not_at_all),
      cmocka_unit_test(a_column_waits_only_if_it_could_ever_fit),
  };
  return cmocka_run_group_tests(tests, urids_open, urids_close);
}
