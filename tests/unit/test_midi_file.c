#include "plugin/dsp/midi_file.h"
#include "tests/support/random.h"
#include "tests/support/synth.h"
#include "tests/support/testing.h"

#include <stdlib.h>

typedef struct {
  uint8_t* bytes;
  size_t size;
} File;

static File written(const TimedNote* notes, size_t count, double tempo) {
  File file;
  FILE* const stream = open_memstream((char**)&file.bytes, &file.size);
  assert_true(midi_file_write(stream, (NoteSeries){notes, count}, tempo));
  fclose(stream);
  return file;
}

/// Plays it as the standard says, and returns how many onsets it wrote.
static size_t read_onsets(File file, double* onsets) {
  const uint8_t* at = &file.bytes[22];
  assert_int_equal(at[-3] << 16 | at[-2] << 8 | at[-1], file.size - 22);
  Synth synth = {0};
  double seconds = 0;
  double tick_seconds = 0;
  while (at < &file.bytes[file.size]) {
    uint32_t delta = 0;
    do {
      delta = delta << 7 | (*at & 127);
    } while (*at++ & 128);
    seconds += delta * tick_seconds;
    if (at[0] == 0xFF) {
      tick_seconds = at[1] == 0x51 ? (at[3] << 16 | at[4] << 8 | at[5]) / 960e6 : tick_seconds;
      at += at[2];
    } else {
      onsets[synth.presses] = seconds;
      synth_take(&synth, at);
    }
    at += 3;
  }
  assert_int_equal(synth.sounding, 0);
  return (size_t)synth.presses;
}

TEST(one_note_has_the_bytes_that_the_standard_gives) {
  static const char expected[] = "MThd\0\0\0\6\0\0\0\1\3\xC0MTrk\0\0\0\x21"
                                 "\0\xFF\x51\3\x07\xA1\x20"
                                 "\0\xFF\1\x08Hopscope"
                                 "\x87\x40\x90\x45\x64"
                                 "\x8F\0\x80\x45\x40"
                                 "\0\xFF\x2F\0";
  const File file = written(&(TimedNote){0.5, 1.5, 68.8F, 100}, 1, NAN);
  assert_int_equal(file.size, sizeof expected - 1);
  assert_memory_equal(file.bytes, expected, file.size);
  free(file.bytes);
}

TEST(hours_of_overlapping_notes_keep_their_times_at_any_tempo) {
  enum { COUNT = 4000 };
  static TimedNote notes[COUNT];
  static double onsets[COUNT + 1];
  for (uint64_t seed = 1; seed <= 5; ++seed) {
    Random random = {seed};
    double seconds = 0;
    for (size_t i = 0; i < COUNT; ++i) {
      seconds += i == COUNT / 2 ? 5e5 : random_below(&random, 4) * random_between(&random, 0, 2);
      notes[i] = (TimedNote){seconds, seconds + random_between(&random, -0.1, 5),
                             (float)random_between(&random, 120, 130), (int)(i % 140)};
    }
    const File file = written(notes, COUNT, random_between(&random, 90, 200));
    assert_int_equal(read_onsets(file, onsets), COUNT);
    for (size_t i = 0; i < COUNT; ++i) {
      assert_near(onsets[i], notes[i].onset_seconds, 0.004);
    }
    free(file.bytes);
  }
}

TEST(a_full_disk_is_reported) {
  FILE* const full = fopen("/dev/full", "w");
  setbuf(full, NULL);
  assert_false(midi_file_write(full, (NoteSeries){0}, MIDI_USUAL_TEMPO));
  fclose(full);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(one_note_has_the_bytes_that_the_standard_gives),
      cmocka_unit_test(hours_of_overlapping_notes_keep_their_times_at_any_tempo),
      cmocka_unit_test(a_full_disk_is_reported),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
