#include "ui/tabs/notes/export.h"

#include "plugin/dsp/midi_file.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

enum { MOST_PASSES = 256, MOST_FILES_A_MINUTE = 99 };

typedef struct {
  double from_seconds, to_seconds;
} SongPart;

static int compare_onsets(const void* a, const void* b) {
  const double difference =
      ((const TimedNote*)a)->onset_seconds - ((const TimedNote*)b)->onset_seconds;
  return (difference > 0) - (difference < 0);
}

static TimedNote moved(TimedNote note, double onset_seconds) {
  note.end_seconds += onset_seconds - note.onset_seconds;
  note.onset_seconds = onset_seconds;
  return note;
}

static bool is_covered(const TimedNote* note, const SongPart* parts, size_t count) {
  bool covered = note->end_seconds <= 0; // A count-in before the song's start
  for (size_t i = 0; i < count; ++i) {
    covered |=
        note->end_seconds > parts[i].from_seconds && note->onset_seconds < parts[i].to_seconds;
  }
  return covered;
}

static size_t place_in_song(const Transcript* transcript, TimedNote* placed) {
  SongPart passes[MOST_PASSES];
  size_t pass_count = 0;
  unsigned pass = 0;
  size_t count = 0;
  for (size_t i = transcript->count; i-- > 0 && pass_count < MOST_PASSES;) {
    const SongTime* const song = &transcript->origins[i].song;
    if (!song->rolling) {
      continue;
    }
    const TimedNote note = moved(transcript->notes[i], song->seconds);
    if (!pass_count || song->pass != pass) {
      pass = song->pass;
      passes[pass_count++].to_seconds = note.end_seconds;
    }
    passes[pass_count - 1].from_seconds = note.onset_seconds;
    if (!is_covered(&note, passes, pass_count - 1)) {
      placed[count++] = note;
    }
  }
  qsort(placed, count, sizeof *placed, compare_onsets);
  return count;
}

static bool goes_by_song(const Transcript* transcript) {
  return !transcript->count ||
         transcript->origins[transcript->count - 1 - transcript_stray_count(transcript)]
             .song.rolling;
}

size_t export_place_notes(const Transcript* transcript, TimedNote* placed) {
  if (goes_by_song(transcript)) {
    return place_in_song(transcript, placed);
  }
  const unsigned pass = transcript->origins[transcript->count - 1].song.pass;
  size_t first = transcript->count;
  while (first > 0 && !transcript->origins[first - 1].song.rolling &&
         transcript->origins[first - 1].song.pass == pass) {
    --first;
  }
  double seconds = 0;
  for (size_t i = first; i < transcript->count; ++i) {
    seconds += i > first ? transcript_seconds_before(transcript, i) : 0;
    placed[i - first] = moved(transcript->notes[i], seconds);
  }
  return transcript->count - first;
}

/// Never one that is there already. `path` has room for PATH_MAX.
static FILE* create_file(const char* home, const char* name, char* path) {
  snprintf(path, PATH_MAX, "%s/Music/", home);
  const char* const folder = access(path, W_OK) ? "" : "/Music";
  char stem[DISPLAY_NAME_SIZE];
  snprintf(stem, sizeof stem, "%s", name[0] && name[0] != '.' ? name : "Hopscope");
  for (char* unsafe = stem; (unsafe = strpbrk(unsafe, "/\\:*?\"<>|"));) {
    *unsafe = '-';
  }
  char stamp[32];
  struct tm now;
  strftime(stamp, sizeof stamp, "%F %H.%M", localtime_r(&(time_t){time(NULL)}, &now));
  FILE* file = NULL;
  errno = EEXIST;
  for (int copy = 1; !file && errno == EEXIST && copy <= MOST_FILES_A_MINUTE; ++copy) {
    snprintf(path, PATH_MAX, "%s%s/%s %s%s.mid", home, folder, stem, stamp,
             copy > 1 ? line_printf(" (%d)", copy).text : "");
    file = fopen(path, "wbxe");
  }
  return file;
}

/// Returns 0 or an errno, and then leaves no file.
static int write_file(NoteSeries notes, double tempo, const char* home, const char* name,
                      char* path) {
  FILE* const file = create_file(home, name, path);
  if (!file) {
    return errno;
  }
  int error = midi_file_write(file, notes, tempo) ? 0 : errno;
  error = fclose(file) && !error ? errno : error;
  if (error) {
    unlink(path);
  }
  return error;
}

Line export_midi(const Transcript* transcript, const Model* model, bool* saved) {
  *saved = false;
  const char* const home = getenv("HOME");
  if (!home || !home[0]) {
    return line_printf("Not saved: the host has no HOME folder set");
  }
  TimedNote* const placed = calloc(transcript->count + 1, sizeof *placed);
  if (!placed) {
    return line_printf("Not saved: out of memory");
  }
  const size_t count = export_place_notes(transcript, placed);
  const SongTime* const now = &model->song.now;
  char path[PATH_MAX];
  const int error = count ? write_file((NoteSeries){placed, count},
                                       now->has_bars ? now->beats_per_minute : MIDI_USUAL_TEMPO,
                                       home, model->name, path)
                          : 0;
  free(placed);
  if (!count || error) {
    return count ? line_printf("Not saved: %s: %s", strerror(error), path)
                 : line_printf("There are no notes to save yet");
  }
  *saved = true;
  const bool is_all = count == transcript->count && !transcript->has_lost_oldest;
  return line_printf("Saved %s: %s%zu %s%s", path, is_all ? "" : "the latest ", count,
                     count == 1 ? "note" : "notes",
                     goes_by_song(transcript) ? ", at the song's time" : "");
}
