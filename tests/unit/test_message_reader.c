#include "plugin/protocol/message_reader.h"
#include "tests/support/draft.h"
#include "tests/support/random.h"
#include "tests/support/testing.h"
#include "tests/unit/urids.h"

#include <stdlib.h>

static const float VECTOR[] = {1, -2, 3};

static size_t write_one_of_each(Draft* draft) {
  LV2_Atom_Forge* const forge = &draft->forge;
  draft_begin(draft, map, uris.hs_Pitch);
  draft_int(draft, uris.hs_first, -7);
  draft_float(draft, uris.hs_clarity, 0.25F);
  lv2_atom_forge_key(forge, uris.hs_position);
  lv2_atom_forge_long(forge, INT64_C(1) << 40);
  lv2_atom_forge_key(forge, uris.hs_device);
  lv2_atom_forge_string(forge, "GPU", 3);
  lv2_atom_forge_key(forge, uris.hs_reason);
  lv2_atom_forge_atom(forge, 2, forge->String);
  lv2_atom_forge_write(forge, "no", 2);
  lv2_atom_forge_key(forge, uris.hs_cells);
  lv2_atom_forge_atom(forge, 5, forge->Chunk);
  lv2_atom_forge_write(forge, "bytes", 5);
  lv2_atom_forge_key(forge, uris.hs_value);
  lv2_atom_forge_vector(forge, sizeof(float), forge->Float, COUNT_OF(VECTOR), VECTOR);
  lv2_atom_forge_key(forge, uris.hs_phase);
  lv2_atom_forge_vector(forge, sizeof(float), forge->Int, COUNT_OF(VECTOR), VECTOR);
  return lv2_atom_total_size(&draft->atom);
}

TEST(it_reads_what_the_lv2_forge_writes) {
  Draft draft;
  MessageReader message;
  assert_true(message_open(&message, &uris, &draft.atom, write_one_of_each(&draft)));
  assert_int_equal(message.type, uris.hs_Pitch);
  int32_t whole = 0;
  int64_t position = 0;
  float real = 0;
  uint32_t count = 0;
  assert_true(message_int(&message, uris.hs_first, &whole) && whole == -7);
  assert_true(message_long(&message, uris.hs_position, &position) && position == INT64_C(1) << 40);
  assert_true(message_float(&message, uris.hs_clarity, &real) && real == 0.25F);
  assert_string_equal(message_string(&message, uris.hs_device), "GPU");
  assert_memory_equal(message_chunk(&message, uris.hs_cells, &count), "bytes", 5);
  assert_int_equal(count, 5);
  assert_memory_equal(message_floats(&message, uris.hs_value, &count), VECTOR, sizeof VECTOR);
  assert_int_equal(count, COUNT_OF(VECTOR));

  assert_false(message_int(&message, uris.hs_span, &whole));
  assert_false(message_float(&message, uris.hs_first, &real));
  assert_null(message_string(&message, uris.hs_reason));
  assert_null(message_floats(&message, uris.hs_phase, &count));
}

TEST(a_message_that_is_cut_off_does_not_open) {
  Draft draft;
  MessageReader message;
  const size_t size = write_one_of_each(&draft);
  for (size_t kept = 0; kept < size; ++kept) {
    assert_false(message_open(&message, &uris, &draft.atom, kept));
  }
  draft.atom.size -= 8;
  assert_false(message_open(&message, &uris, &draft.atom, size));
  assert_false(message_open(&message, &uris, NULL, size));
}

TEST(damage_never_leads_outside_the_message) {
  Random random = {1};
  unsigned vectors = 0;
  for (int round = 0; round < 5000; ++round) {
    Draft draft;
    const size_t size = write_one_of_each(&draft);
    uint8_t* const bytes = memcpy(malloc(size), &draft.atom, size);
    bytes[random_below(&random, (uint32_t)size)] = (uint8_t)random_bits(&random);
    MessageReader message;
    uint32_t count = 0;
    const float* const floats = message_open(&message, &uris, bytes, size)
                                    ? message_floats(&message, uris.hs_value, &count)
                                    : NULL;
    assert_true(!floats || (const uint8_t*)&floats[count] <= &bytes[size]);
    vectors += floats != NULL;
    free(bytes);
  }
  assert_in_range(vectors, 1, 4999);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(it_reads_what_the_lv2_forge_writes),
      cmocka_unit_test(a_message_that_is_cut_off_does_not_open),
      cmocka_unit_test(damage_never_leads_outside_the_message),
  };
  return cmocka_run_group_tests(tests, urids_open, urids_close);
}
