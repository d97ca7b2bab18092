// The end of the polyphony network: for each key, a gated recurrent unit that weighs a frame's
// traits against what it has heard before. It is here because jobs keep nothing.
#pragma once

#include "plugin/jobs/polyphony.h"

enum { MEMORY_CELLS = 24 };

/// All zeros has heard nothing.
typedef struct {
  float cells[MEMORY_CELLS][POLY_KEYS];
  float peak_power; ///< Of the recent past, against which a fading sound is judged
} VoicesMemory;

/// Of each key, at the instant that a frame describes.
typedef struct {
  float onset[POLY_KEYS];    ///< The chance that a note starts about now
  float sounding[POLY_KEYS]; ///< The chance that one sounds
  float detune[POLY_KEYS];   ///< Semitones from the key to that note
} KeyChances;

void voices_memory_step(VoicesMemory* memory, const PolyFrame* frame, KeyChances* chances);
