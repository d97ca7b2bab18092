// The key of a piece of music, from how long each of its pitch classes sounds.
#pragma once

#include <stdbool.h>

enum { PITCH_CLASS_COUNT = 12 };

typedef struct {
  bool is_known; ///< False for too few notes, and for notes that suit no key
  int tonic;     ///< 0 is C
  bool is_minor;
} MusicalKey;

/// `durations` starts at C, and may be in any unit.
MusicalKey key_estimate(const float durations[PITCH_CLASS_COUNT]);

/// As a key signature spells it, such as "E♭ major" or "F♯ minor", in UTF-8. Empty if not known.
const char* key_name(MusicalKey key);
