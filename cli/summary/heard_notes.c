#include "cli/summary/heard_notes.h"

/// A grace note or a slip is shorter. The margin is for the rounding of times.
#define HELD_SECONDS (0.1 - 1e-6)

void heard_notes_add(HeardNotes* heard, const TimedNote* note) {
  const double seconds = note->end_seconds - note->onset_seconds;
  const int key = midi_key_of(note->pitch);
  if (seconds < HELD_SECONDS) {
    return;
  }
  size_t index = 0;
  for (; index < heard->count && heard->items[index].key != key; ++index) {
  }
  heard->count += index == heard->count;
  heard->items[index].key = key;
  heard->items[index].seconds += seconds;
}
