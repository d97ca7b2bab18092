#include "plugin/protocol/notes.h"
#include "tests/support/testing.h"

TEST(notes_follow_the_tuning) {
  assert_near(note_of_hz(261.6256, 440), 60, 1e-5);
  assert_near(note_of_hz(216, 432), 57, 1e-9);
  assert_near(hz_of_note(21, 440), 27.5, 1e-9);
  assert_near(hz_of_note(69.5, 440), 452.893, 1e-3);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(notes_follow_the_tuning),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
