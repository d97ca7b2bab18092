// Generated melodies, whose notes are known.
#pragma once

#include <stddef.h>

#define MELODY_RATE 48000.0

typedef struct {
  double onset_seconds;
  double seconds;
  double pitch;     ///< A MIDI number at A4 = 440 Hz
  double amplitude; ///< Of the fundamental
  double decay;     ///< A second, in nepers
  double vibrato;   ///< Semitones each way, 5.5 times a second
  double scoop;     ///< Semitones that it rises by in its first 100 ms
  double sink;      ///< Semitones that it falls by as it decays, as a drum does
} MelodyNote;

/// In memory from `zeros`. `count` is set to its samples, which end in silence.
float* melody_of(const MelodyNote* notes, size_t note_count, size_t* count,
                 float* (*zeros)(size_t));
