#include "plugin/link/snapshot.h"
#include "tests/support/testing.h"

#include <pthread.h>

enum { WRITES = 20000 };

typedef struct {
  uint32_t copies[32];
} Value;

typedef SNAPSHOT(Value) Shared;

TEST(a_reader_gets_the_newest_value_once) {
  Shared shared = {0};
  uint32_t version = 0;
  Value got = {{9}};
  assert_int_equal(snapshot_read(shared.words, &version, &got, sizeof got), SNAPSHOT_SAME);
  snapshot_write(shared.words, &(Value){{1}}, sizeof got);
  snapshot_write(shared.words, &(Value){{2}}, sizeof got);
  assert_int_equal(snapshot_read(shared.words, &version, &got, sizeof got), SNAPSHOT_NEW);
  assert_int_equal(got.copies[0], 2);
  assert_int_equal(snapshot_read(shared.words, &version, &got, sizeof got), SNAPSHOT_SAME);
}

TEST(a_writer_that_is_stopped_half_way_does_not_hold_up_the_reader) {
  Shared shared = {{1, 77}};
  uint32_t version = 0;
  Value got = {{9}};
  assert_int_equal(snapshot_read(shared.words, &version, &got, sizeof got), SNAPSHOT_BUSY);
  assert_int_equal(got.copies[0], 9);
}

static void* count_up(void* shared) {
  for (uint32_t count = 1; count <= WRITES; ++count) {
    Value value;
    for (size_t i = 0; i < COUNT_OF(value.copies); ++i) {
      value.copies[i] = count;
    }
    snapshot_write(((Shared*)shared)->words, &value, sizeof value);
  }
  return NULL;
}

TEST(a_value_is_never_torn) {
  static Shared shared;
  pthread_t writer;
  pthread_create(&writer, NULL, count_up, &shared);
  uint32_t version = 0;
  for (Value got = {0}; got.copies[0] < WRITES;) {
    snapshot_read(shared.words, &version, &got, sizeof got);
    assert_memory_equal(got.copies, &got.copies[1], sizeof got - sizeof *got.copies);
  }
  pthread_join(writer, NULL);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_reader_gets_the_newest_value_once),
      cmocka_unit_test(a_writer_that_is_stopped_half_way_does_not_hold_up_the_reader),
      cmocka_unit_test(a_value_is_never_torn),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
