#include "cli/transcript.h"

#include "cli/report.h"

#include <stdlib.h>
#include <string.h>

/// Well over how far back a note of several voices is ever dated.
#define DATED_BACK_SECONDS 0.5

typedef struct {
  int32_t id;
  TimedNote note;
} Entry;

struct Transcript {
  double wait_seconds;
  Entry* entries; ///< In order of onset
  size_t count;
};

Transcript* transcript_new(bool is_polyphonic) {
  Transcript* const transcript = or_exit(calloc(1, sizeof *transcript));
  transcript->wait_seconds = is_polyphonic ? DATED_BACK_SECONDS : 0;
  return transcript;
}

void transcript_free(Transcript* transcript) {
  free(transcript->entries);
  free(transcript);
}

static void remove_entry(Transcript* transcript, size_t index) {
  Entry* const entry = transcript->entries + index;
  memmove(entry, entry + 1, (--transcript->count - index) * sizeof *entry);
}

void transcript_add(Transcript* transcript, int32_t id, TimedNote note) {
  for (size_t i = transcript->count; i-- > 0;) {
    if (transcript->entries[i].id == id) {
      remove_entry(transcript, i);
      break;
    }
  }
  transcript->entries = grown(transcript->entries, transcript->count, sizeof(Entry));
  size_t place = transcript->count++;
  for (; place > 0 && transcript->entries[place - 1].note.onset_seconds > note.onset_seconds;
       --place) {
    transcript->entries[place] = transcript->entries[place - 1];
  }
  transcript->entries[place] = (Entry){id, note};
}

bool transcript_is_sounding(const Transcript* transcript) {
  for (size_t i = 0; i < transcript->count; ++i) {
    if (isinf(transcript->entries[i].note.end_seconds)) {
      return true;
    }
  }
  return false;
}

bool transcript_take(Transcript* transcript, double now_seconds, TimedNote* note) {
  if (transcript->count == 0) {
    return false;
  }
  *note = transcript->entries[0].note;
  const bool is_due =
      isinf(now_seconds) ||
      (!isinf(note->end_seconds) && note->onset_seconds + transcript->wait_seconds <= now_seconds);
  if (is_due) {
    remove_entry(transcript, 0);
  }
  return is_due;
}
