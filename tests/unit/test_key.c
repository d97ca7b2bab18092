#include "plugin/dsp/key.h"
#include "tests/support/random.h"
#include "tests/support/testing.h"

#include <string.h>

/// A tune is a letter for each beat: the white keys in capitals, and a black key as the small
/// letter of the white one below.
static MusicalKey key_of(const char* tune, int transposition, float beat) {
  static const char letters[] = "CcDdEFfGgAaB";
  float durations[PITCH_CLASS_COUNT] = {0};
  for (; *tune; ++tune) {
    durations[(strchr(letters, *tune) - letters + transposition) % PITCH_CLASS_COUNT] += beat;
  }
  return key_estimate(durations);
}

TEST(well_known_tunes_have_their_key_in_every_transposition) {
  static const struct {
    const char* tune;
    int tonic;
    bool is_minor;
  } tunes[] = {
      {"CCGGAAGGFFEEDDCCGGFFEEDDGGFFEEDDCCGGAAGGFFEEDDCC", 0, false}, // Ah! vous dirai-je
      {"GABGGABGBCDDBCDDDECBGDECBGGDGGGDGG", 7, false},               // Frère Jacques
      {"ACCDEFEDDBGABCCAAgABBgEEACCDEFEDDBGABCBAgfgAAAAA", 9, true},  // Greensleeves
      {"DDAAFFDDccDEFFFGFEDD", 2, true},                              // The Art of Fugue
  };
  for (size_t i = 0; i < COUNT_OF(tunes); ++i) {
    for (int up = 0; up < PITCH_CLASS_COUNT; ++up) {
      const MusicalKey key = key_of(tunes[i].tune, up, up % 2 ? 0.25F : 48000);
      assert_true(key.is_known);
      assert_int_equal(key.tonic, (tunes[i].tonic + up) % PITCH_CLASS_COUNT);
      assert_int_equal(key.is_minor, tunes[i].is_minor);
    }
  }
}

TEST(too_few_notes_and_other_scales_have_no_key) {
  const char* const tunes[] = {"", "A", "CEG", "GBDF", "CDEfga", "CcDdEFfGgAaB"};
  for (size_t i = 0; i < COUNT_OF(tunes); ++i) {
    assert_false(key_of(tunes[i], 0, 1).is_known);
  }
}

TEST(random_notes_have_no_key) {
  Random random = {1};
  for (int trial = 0; trial < 200; ++trial) {
    float durations[PITCH_CLASS_COUNT] = {0};
    for (int note = 0; note < 300; ++note) {
      durations[random_below(&random, PITCH_CLASS_COUNT)] += 1;
    }
    assert_false(key_estimate(durations).is_known);
  }
}

TEST(names_follow_the_key_signature) {
  assert_string_equal(key_name((MusicalKey){true, 1, false}), "D♭ major");
  assert_string_equal(key_name((MusicalKey){true, 1, true}), "C♯ minor");
  assert_string_equal(key_name((MusicalKey){0}), "");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(well_known_tunes_have_their_key_in_every_transposition),
      cmocka_unit_test(too_few_notes_and_other_scales_have_no_key),
      cmocka_unit_test(random_notes_have_no_key),
      cmocka_unit_test(names_follow_the_key_signature),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
