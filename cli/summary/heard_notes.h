// The distinct notes of a file, in the order in which they were first held.
#pragma once

#include "plugin/dsp/timed_note.h"

/// Starts as all zeros.
typedef struct {
  size_t count;
  struct {
    int key; ///< MIDI
    double seconds;
  } items[HIGHEST_MIDI_KEY + 1];
} HeardNotes;

/// Takes notes in order of onset. One that is not held for 0.1 s does not count.
void heard_notes_add(HeardNotes* heard, const TimedNote* note);
