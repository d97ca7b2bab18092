// A note with its times in seconds, as files and pictures want it.
#pragma once

#include <math.h>
#include <stddef.h>

typedef struct {
  double onset_seconds;
  double end_seconds;
  float pitch;  ///< A MIDI number with a fraction
  int velocity; ///< 1 … 127
} TimedNote;

/// In order of onset. They may overlap.
typedef struct {
  const TimedNote* items;
  size_t count;
} NoteSeries;

enum { HIGHEST_MIDI_KEY = 127 };

/// The nearest that MIDI has.
static inline int midi_key_of(float pitch) {
  return (int)lrintf(fminf(fmaxf(pitch, 0), HIGHEST_MIDI_KEY));
}

/// From that key.
static inline float cents_of(float pitch) {
  return 100 * (pitch - rintf(pitch));
}
