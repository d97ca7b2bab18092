#include "plugin/protocol/message_table.h"
#include "tests/support/random.h"
#include "tests/support/testing.h"
#include "tests/unit/urids.h"

#include <stdlib.h>

static Message random_message(MessageType type, Random* random) {
  static const float VALUES[] = {1, 2, 3, 4, 5, 6, 7, 8, 9};
  static const char TEXT[] = "one of nine";
  Message message = {.type = type};
  for (const Field* field = MESSAGES[type].fields; field->type; ++field) {
    void* const member = (char*)&message + field->member;
    const uint32_t count = random_below(random, COUNT_OF(VALUES));
    const bool is_left_out = field->is_optional && random_below(random, 2);
    if (field->type == FIELD_INT) {
      *(int32_t*)member = is_left_out ? MESSAGE_ABSENT : (int32_t)count;
    } else if (field->type == FIELD_LONG) {
      *(int64_t*)member = is_left_out ? MESSAGE_ABSENT : (int64_t)count << 40;
    } else if (field->type == FIELD_FLOAT) {
      *(float*)member = VALUES[count];
    } else if (field->type == FIELD_STRING) {
      *(const char**)member = is_left_out ? NULL : &TEXT[count];
    } else if (field->type == FIELD_FLOATS) {
      *(Floats*)member = is_left_out ? (Floats){0} : (Floats){VALUES, count};
    } else {
      *(Bytes*)member = is_left_out ? (Bytes){0} : (Bytes){TEXT, count};
    }
  }
  return message;
}

/// In a block of just its size.
static LV2_Atom* encoded(const Message* message) {
  LV2_Atom* const atom = malloc(message_size(message));
  message_encode(&uris, message, atom);
  assert_int_equal(lv2_atom_total_size(atom), message_size(message));
  return atom;
}

TEST(every_message_has_its_stated_size_and_survives_a_round_trip) {
  Random random = {1};
  for (unsigned round = 0; round < 50 * MESSAGE_TYPE_COUNT; ++round) {
    const Message sent = random_message(round % MESSAGE_TYPE_COUNT, &random);
    LV2_Atom* const first = encoded(&sent);
    MessageReader reader;
    Message got = {0};
    assert_true(message_open(&reader, &uris, first, message_size(&sent)) &&
                message_decode(&reader, &got));
    assert_int_equal(got.type, sent.type);
    LV2_Atom* const second = encoded(&got);
    assert_true(lv2_atom_equals(first, second));
    free(first);
    free(second);
  }
}

TEST(lv2_s_own_reader_finds_the_keys_of_a_note_and_no_end_while_it_sounds) {
  LV2_Atom* const atom =
      encoded(&(Message){MESSAGE_NOTE, .note = {7, 4800, MESSAGE_ABSENT, 60.5F, 99}});
  const LV2_Atom_Long* position = NULL;
  const LV2_Atom_Float* note = NULL;
  const LV2_Atom* end = NULL;
  lv2_atom_object_get((LV2_Atom_Object*)atom, uris.hs_position, &position, uris.hs_note, &note,
                      uris.hs_end, &end, 0);
  assert_true(position && position->body == 4800 && note && note->body == 60.5F && !end);
  free(atom);
}

TEST(a_sequence_that_is_cut_short_gives_only_its_whole_events) {
  struct {
    LV2_Atom_Sequence sequence;
    struct {
      LV2_Atom_Event head;
      uint64_t body;
    } events[2];
  } whole = {.events = {{.head.body.size = 8}, {.head.body.size = 8}}};
  for (uint32_t size = 0; size <= sizeof whole - sizeof(LV2_Atom); ++size) {
    whole.sequence.atom = (LV2_Atom){size, uris.atom_Sequence};
    LV2_Atom_Sequence* const cut =
        memcpy(malloc(sizeof(LV2_Atom) + size), &whole, sizeof(LV2_Atom) + size);
    uint32_t count = 0;
    for (uint32_t offset = 0; sequence_next(&uris, cut, &offset);) {
      ++count;
    }
    assert_int_equal(count, size < 8 ? 0 : (size - 8) / sizeof *whole.events);
    free(cut);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_message_has_its_stated_size_and_survives_a_round_trip),
      cmocka_unit_test(lv2_s_own_reader_finds_the_keys_of_a_note_and_no_end_while_it_sounds),
      cmocka_unit_test(a_sequence_that_is_cut_short_gives_only_its_whole_events),
  };
  return cmocka_run_group_tests(tests, urids_open, urids_close);
}
