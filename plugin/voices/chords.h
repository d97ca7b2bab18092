// Names the chord that the sounding keys make, and holds the name while the chord lasts.
//
// Each frame adds to a score for every chord, and a change of chord costs a fixed amount: the
// forward half of Viterbi's search. So a passing note changes nothing, and a change that has
// proved itself is dated back to where it began.
#pragma once

#include "plugin/dsp/key.h"
#include "plugin/jobs/polyphony.h"

enum {
  NO_CHORD = 0, ///< The others run through the roots of each quality in turn
  CHORD_QUALITY_COUNT = 10,
  CHORD_COUNT = 1 + CHORD_QUALITY_COUNT * PITCH_CLASS_COUNT,
  CHORD_NAME_SIZE = 12,
};

/// Each value is from 0 to 1.
typedef struct {
  float classes[PITCH_CLASS_COUNT]; ///< That a key of this pitch class sounds
  float bass[PITCH_CLASS_COUNT];    ///< That the lowest one has it
  float any_tone;
  float several_tones;
} Harmony;

/// All zeros has heard nothing, and names no chord.
typedef struct {
  Harmony recent;             ///< It fades slowly, so that a broken chord adds up
  float credits[CHORD_COUNT]; ///< How much better each one scores than a change to it now would
  int64_t since[CHORD_COUNT]; ///< The frame in which it began to
  int leader;
  uint32_t frames_led;
  int named;
  int64_t named_at;
  int64_t named_since; ///< Never decreases. If it stays, the new name corrects the last one
} ChordTracker;

/// Takes each key's chance of sounding, for frames in order. True if `named` has changed.
bool chord_tracker_step(ChordTracker* tracker, int64_t frame, const float sounding[POLY_KEYS]);

/// In Harte's syntax, with sharps.
void chord_name(int chord, char name[CHORD_NAME_SIZE]);
