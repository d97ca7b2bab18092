// The notes and chords that the window has heard, on the picture's clock.
#pragma once

#include "plugin/dsp/key.h"
#include "ui/draw/note_bars.h"
#include "ui/model/model.h"

/// A quarter of an hour of fast playing. Past either, the older half goes.
enum { TRANSCRIPT_MAX_NOTES = 8192, TRANSCRIPT_MAX_CHORDS = 2048 };

/// What is known of a note besides what is drawn.
typedef struct {
  int32_t id;
  int64_t position; ///< With the id, it tells which note a message ends
  double sample_rate;
  bool is_sounding;
  uint32_t pitch_count; ///< Estimates in its mean, while it sounds
  SongTime song;        ///< At its onset
} NoteOrigin;

/// All zeros is an empty one.
typedef struct {
  TimedNote notes[TRANSCRIPT_MAX_NOTES]; ///< In order of onset
  NoteOrigin origins[TRANSCRIPT_MAX_NOTES];
  size_t count;
  bool has_lost_oldest;
  TimedChord chords[TRANSCRIPT_MAX_CHORDS];
  size_t chord_count;
  float tuning_hz; ///< That the pitches are under
} Transcript;

static inline bool hears_one_voice(const Model* model) {
  return model->ports[PORT_POLYPHONY] == 0;
}

/// Takes notes, chords and pitch, and ignores other messages and values that make no sense.
void transcript_receive(Transcript* transcript, const Model* model, const Message* message);

/// Follows the tuning, and stretches the sounding notes to the present. Hosts lose messages, so it
/// also ends those that cannot be sounding.
void transcript_update(Transcript* transcript, const Model* model);

/// For when nothing more will be heard for a while.
void transcript_end_all(Transcript* transcript, const Model* model);

/// The index of the first note that begins at or after a time; the count if there is none.
size_t transcript_find(const Transcript* transcript, double seconds);

/// How many of the newest notes came just after the song stopped, if they are too few to count.
size_t transcript_stray_count(const Transcript* transcript);

/// From the onset before that of a note. Unlike the picture, it does not cut long silences short.
double transcript_seconds_before(const Transcript* transcript, size_t index);

/// Half way between the lowest and the highest note since a time; NaN if there is none.
double transcript_middle_since(const Transcript* transcript, double seconds);

/// Of the last minute of playing.
MusicalKey transcript_key(const Transcript* transcript);

static inline NoteSeries transcript_notes(const Transcript* transcript, size_t first) {
  return (NoteSeries){&transcript->notes[first], transcript->count - first};
}

static inline ChordSeries transcript_chords(const Transcript* transcript) {
  return (ChordSeries){transcript->chords, transcript->chord_count};
}
