// Equal temperament, as the `note` and `cents` ports count it.
#pragma once

#include <math.h>

/// The MIDI note of a frequency, with a fraction; 69 is A4 and 60 is C4.
static inline double note_of_hz(double hz, double tuning_hz) {
  return 69 + 12 * log2(hz / tuning_hz);
}

static inline double hz_of_note(double note, double tuning_hz) {
  return tuning_hz * exp2((note - 69) / 12);
}

/// In ASCII and with sharps, for a note of 0 or more.
static inline const char* pitch_class_name(int note) {
  static const char* const NAMES[] = {"C",  "C#", "D",  "D#", "E",  "F",
                                      "F#", "G",  "G#", "A",  "A#", "B"};
  return NAMES[note % 12];
}
