// Generated music for the docs' pictures, played through the real plugin into the real window.
#pragma once

#include "tests/ui/rig.h"

enum { STUDIO_RATE = 48000 };

typedef struct {
  float* left;
  float* right;
  size_t count;
} Recording;

/// Silent at first.
Recording recording_new(double seconds);
void recording_free(Recording* recording);

/// One sound in a recording. What lies past the recording's end is left out.
typedef struct {
  double start_seconds, seconds;
  double note; ///< MIDI, with a fraction; drums have none
  double gain;
  double pan;           ///< From -1 at the left to 1
  double vibrato_cents; ///< Of a voice
} Part;

void recording_add_voice(Recording* recording, Part part);
void recording_add_pluck(Recording* recording, Part part);
void recording_add_bass(Recording* recording, Part part);
void recording_add_sine(Recording* recording, Part part);
void recording_add_kick(Recording* recording, Part part);
void recording_add_snare(Recording* recording, Part part);
void recording_add_hat(Recording* recording, Part part);

/// Drums, bass, chords and a tune at 120 beats a minute, in bars of 2 s that count from 0. At a
/// `gain` of 1 it peaks near full scale.
void recording_add_band(Recording* recording, int first_bar, int bar_count, double gain);

/// Has the host roll from the start of a bar, counted from 1, at that tempo.
void studio_roll(Rig* rig, int bar);

/// Plays it all, and draws only the last second, which is much faster.
void studio_play(Rig* rig, const Recording* recording);

/// Writes the window to NAME.png in the current folder.
void studio_save(Rig* rig, const char* name);
