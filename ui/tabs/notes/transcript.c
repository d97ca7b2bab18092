#include "ui/tabs/notes/transcript.h"

#include "plugin/protocol/notes.h"

#include <stdio.h>
#include <string.h>

/// The notes that may still sound, or end, are among this many of the newest.
enum { RECENT_NOTES = 256 };

/// One voice's note has ended once the pitch has been gone for this long, and any note after this.
static const double PITCHLESS_SECONDS = 0.3;
static const double LONGEST_SECONDS = 60;
/// A pitch further than this from a sounding note is not part of its mean.
static const double NEAR_SEMITONES = 1.5;

/// So few notes after the song has stopped are a word or a cough, and no new performance.
enum { MOST_STRAY_NOTES = 2 };

static size_t first_recent(const Transcript* transcript) {
  return transcript->count > RECENT_NOTES ? transcript->count - RECENT_NOTES : 0;
}

static void move_notes(Transcript* transcript, size_t to, size_t from) {
  const size_t count = transcript->count - from;
  memmove(&transcript->notes[to], &transcript->notes[from], count * sizeof(TimedNote));
  memmove(&transcript->origins[to], &transcript->origins[from], count * sizeof(NoteOrigin));
  transcript->count = to + count;
}

/// Ends the sounding notes that a new one rules out.
static void make_way(Transcript* transcript, const Model* model, const TimedNote* next) {
  for (size_t i = first_recent(transcript); i < transcript->count; ++i) {
    TimedNote* const note = &transcript->notes[i];
    if (transcript->origins[i].is_sounding &&
        (hears_one_voice(model) || midi_key_of(note->pitch) == midi_key_of(next->pitch))) {
      transcript->origins[i].is_sounding = false;
      note->end_seconds = clamped(next->onset_seconds, note->onset_seconds, note->end_seconds);
    }
  }
}

static size_t find_or_add(Transcript* transcript, const Model* model, const NoteMessage* message) {
  for (size_t i = first_recent(transcript); i < transcript->count; ++i) {
    const NoteOrigin* const origin = &transcript->origins[i];
    if (origin->id == message->id && origin->position == message->position &&
        message->end != MESSAGE_ABSENT) {
      return i;
    }
  }
  const double onset =
      model_seconds(model, timeline_next_held(&model->timeline, message->position));
  const TimedNote note = {onset, onset, message->note, (int)clamped(message->velocity, 1, 127)};
  make_way(transcript, model, &note);
  if (transcript->count == TRANSCRIPT_MAX_NOTES) {
    move_notes(transcript, 0, TRANSCRIPT_MAX_NOTES / 2);
    transcript->has_lost_oldest = true;
  }
  size_t place = transcript->count;
  while (place > 0 && transcript->notes[place - 1].onset_seconds > onset) {
    --place;
  }
  move_notes(transcript, place + 1, place);
  transcript->notes[place] = note;
  transcript->origins[place] = (NoteOrigin){message->id,
                                            message->position,
                                            model->timeline.sample_rate,
                                            true,
                                            1,
                                            song_time_at(&model->song, onset)};
  return place;
}

static void take_note(Transcript* transcript, const Model* model, const NoteMessage* message) {
  if (!(message->note >= 0 && message->note <= HIGHEST_MIDI_KEY)) {
    return;
  }
  const size_t index = find_or_add(transcript, model, message);
  TimedNote* const note = &transcript->notes[index];
  if (message->end != MESSAGE_ABSENT) {
    const int64_t end = message->end > message->position ? message->end : message->position;
    note->pitch = message->note;
    note->end_seconds = fmax(model_seconds(model, end), note->onset_seconds);
    transcript->origins[index].is_sounding = false;
  }
}

/// One at the time of the last corrects it.
static void add_chord(Transcript* transcript, double seconds, const char* name) {
  TimedChord* const chords = transcript->chords;
  while (transcript->chord_count && chords[transcript->chord_count - 1].seconds >= seconds) {
    --transcript->chord_count;
  }
  if (!strcmp(name, transcript->chord_count ? chords[transcript->chord_count - 1].name : "N")) {
    return;
  }
  if (transcript->chord_count == TRANSCRIPT_MAX_CHORDS) {
    transcript->chord_count /= 2;
    memcpy(chords, &chords[transcript->chord_count], transcript->chord_count * sizeof *chords);
  }
  TimedChord* const chord = &chords[transcript->chord_count++];
  chord->seconds = seconds;
  snprintf(chord->name, sizeof chord->name, "%s", name);
}

/// The plugin tells a note's settled pitch only at its end, but a singer wants it while holding on.
static void take_pitch(Transcript* transcript, const Model* model, const PitchMessage* message) {
  if (!transcript->count || !transcript->origins[transcript->count - 1].is_sounding) {
    return;
  }
  TimedNote* const note = &transcript->notes[transcript->count - 1];
  NoteOrigin* const origin = &transcript->origins[transcript->count - 1];
  const double seconds = model_seconds(model, message->position);
  if (seconds < note->onset_seconds) { // Notes overtake pitch on the way
    return;
  }
  if (message->hz <= 0) {
    origin->is_sounding = seconds < note->end_seconds + PITCHLESS_SECONDS;
    return;
  }
  note->end_seconds = fmax(note->end_seconds, seconds);
  const double offset = note_of_hz(message->hz, transcript->tuning_hz) - note->pitch;
  if (fabs(offset) < NEAR_SEMITONES) {
    note->pitch += (float)(offset / ++origin->pitch_count);
  }
}

static void retune(Transcript* transcript, float tuning_hz) {
  if (tuning_hz != transcript->tuning_hz) {
    notes_retune(transcript->notes, transcript->count, transcript->tuning_hz, tuning_hz);
    transcript->tuning_hz = tuning_hz;
  }
}

void transcript_receive(Transcript* transcript, const Model* model, const Message* message) {
  retune(transcript, model->ports[PORT_TUNING]);
  if (message->type == MESSAGE_NOTE) {
    take_note(transcript, model, &message->note);
  } else if (message->type == MESSAGE_CHORD) {
    add_chord(transcript, model_seconds(model, message->chord.position), message->chord.name);
  } else if (message->type == MESSAGE_PITCH && hears_one_voice(model)) {
    take_pitch(transcript, model, &message->pitch);
  }
}

void transcript_update(Transcript* transcript, const Model* model) {
  retune(transcript, model->ports[PORT_TUNING]);
  const double now = model->timeline.newest_seconds;
  for (size_t i = first_recent(transcript); i < transcript->count && !hears_one_voice(model); ++i) {
    TimedNote* const note = &transcript->notes[i];
    if (transcript->origins[i].is_sounding) {
      note->end_seconds = fmax(note->end_seconds, now);
      transcript->origins[i].is_sounding = now < note->onset_seconds + LONGEST_SECONDS;
    }
  }
  if (!timeline_running(&model->timeline)) {
    transcript_end_all(transcript, model);
  }
}

void transcript_end_all(Transcript* transcript, const Model* model) {
  for (size_t i = first_recent(transcript); i < transcript->count; ++i) {
    transcript->origins[i].is_sounding = false;
  }
  add_chord(transcript, model->timeline.newest_seconds, "N");
}

size_t transcript_find(const Transcript* transcript, double seconds) {
  size_t first = transcript->count;
  while (first > 0 && transcript->notes[first - 1].onset_seconds >= seconds) {
    --first;
  }
  return first;
}

size_t transcript_stray_count(const Transcript* transcript) {
  for (size_t strays = 0; strays <= MOST_STRAY_NOTES && strays < transcript->count; ++strays) {
    if (transcript->origins[transcript->count - 1 - strays].song.rolling) {
      return strays;
    }
  }
  return 0;
}

double transcript_seconds_before(const Transcript* transcript, size_t index) {
  const NoteOrigin* const origin = &transcript->origins[index];
  const TimedNote* const note = &transcript->notes[index];
  // Positions start again at an activation.
  return origin->position >= origin[-1].position
             ? (double)(origin->position - origin[-1].position) / origin->sample_rate
             : note->onset_seconds - note[-1].onset_seconds;
}

double transcript_middle_since(const Transcript* transcript, double seconds) {
  double lowest = NAN;
  double highest = NAN;
  for (size_t i = first_recent(transcript); i < transcript->count; ++i) {
    if (transcript->notes[i].end_seconds >= seconds) {
      lowest = fmin(lowest, transcript->notes[i].pitch);
      highest = fmax(highest, transcript->notes[i].pitch);
    }
  }
  return (lowest + highest) / 2;
}

MusicalKey transcript_key(const Transcript* transcript) {
  float durations[PITCH_CLASS_COUNT] = {0};
  const double newest =
      transcript->count ? transcript->notes[transcript->count - 1].onset_seconds : 0;
  for (size_t i = transcript_find(transcript, newest - HISTORY_SECONDS); i < transcript->count;
       ++i) {
    const TimedNote* const note = &transcript->notes[i];
    durations[midi_key_of(note->pitch) % PITCH_CLASS_COUNT] +=
        (float)(note->end_seconds - note->onset_seconds);
  }
  return key_estimate(durations);
}
