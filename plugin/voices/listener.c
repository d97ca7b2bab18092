#include "plugin/voices/listener.h"

#include "plugin/protocol/notes.h"

/// Mains hum has no pitch under this level.
#define LOUDEST_HUM_DB (-40)
/// Semitones from it to a key that it may raise; 60 Hz lies half-way between two.
#define HUM_REACH 0.6

static void send_notes(const NoteChanges* changes, int64_t known_at, MessageSink sink) {
  for (uint32_t i = 0; i < changes->count; ++i) {
    sink.send(sink.context, &(Message){MESSAGE_NOTE, .note = changes->notes[i]}, known_at);
  }
}

static void send_chord(int chord, int64_t position, int64_t known_at, MessageSink sink) {
  char name[CHORD_NAME_SIZE];
  chord_name(chord, name);
  sink.send(sink.context, &(Message){MESSAGE_CHORD, .chord = {position, name}}, known_at);
}

void voices_listener_reset(VoicesListener* listener, double sample_rate, int64_t position,
                           MessageSink sink) {
  NoteChanges changes;
  voices_tracker_reset(&listener->notes, position, &changes);
  send_notes(&changes, position, sink);
  if (listener->chords.named != NO_CHORD) {
    send_chord(NO_CHORD, position, position, sink);
  }
  listener->notes.hop_samples = POLY_HOP * sample_rate / POLY_RATE;
  listener->memory = (VoicesMemory){0};
  listener->chords = (ChordTracker){0};
}

static void ignore_hum(const PolyFrame* heard, float tuning_hz, KeyChances* chances) {
  for (int mains_hz = 50; mains_hz <= 60; mains_hz += 10) {
    const double row = note_of_hz(mains_hz, tuning_hz) - POLY_LOWEST_KEY;
    for (int key = (int)ceil(row - HUM_REACH); key <= row + HUM_REACH; ++key) {
      if (voices_level_db(key, heard->row_power) < LOUDEST_HUM_DB) {
        chances->sounding[key] = 0;
      }
    }
  }
}

static void keep_to_range(const VoicesSettings* settings, KeyChances* chances) {
  const double lowest = note_of_hz(settings->min_hz, settings->tuning_hz) - POLY_LOWEST_KEY;
  const double highest = note_of_hz(settings->max_hz, settings->tuning_hz) - POLY_LOWEST_KEY;
  for (int key = 0; key < POLY_KEYS; ++key) {
    if (key < lowest - 0.5 || key > highest + 0.5) {
      chances->sounding[key] = 0;
    }
  }
}

/// `heard` is NULL under the gate.
static void hear_frame(VoicesListener* listener, int64_t frame, const PolyFrame* heard,
                       const VoicesSettings* settings, MessageSink sink) {
  static const float no_power[POLY_ROWS];
  KeyChances chances = {0};
  if (heard) {
    voices_memory_step(&listener->memory, heard, &chances);
    ignore_hum(heard, settings->tuning_hz, &chances);
    keep_to_range(settings, &chances);
  } else {
    listener->memory = (VoicesMemory){0};
  }
  NoteChanges changes;
  voices_tracker_step(&listener->notes, frame, &chances, heard ? heard->row_power : no_power,
                      &changes);
  const int64_t now = voices_position(&listener->notes, (double)frame + POLY_DELAY_HOPS);
  send_notes(&changes, now, sink);
  if (chord_tracker_step(&listener->chords, frame, chances.sounding)) {
    const double since = (double)listener->chords.named_since - 0.5;
    send_chord(listener->chords.named, voices_position(&listener->notes, since), now, sink);
  }
}

void voices_listener_hear(VoicesListener* listener, const VoicesFrames* frames,
                          const float* results, const VoicesSettings* settings, MessageSink sink) {
  for (uint32_t i = 0; i < frames->count; ++i) {
    const uint32_t at = frames->results[i];
    hear_frame(listener, frames->first + i,
               at == VOICES_NO_RESULT ? NULL : (const PolyFrame*)&results[at], settings, sink);
  }
}
