// Cuts one voice's trail into notes. Times are in the pitch tracker's steps.
#pragma once

#include "plugin/notes/trail.h"

typedef struct {
  int64_t onset;
  int64_t end;    ///< Once it has ended
  float pitch;    ///< Its mean so far, as a MIDI number with a fraction; a scoop does not count
  float level_db; ///< Of its attack
} CutNote;

/// What happened in one call, in this order.
typedef struct {
  bool ended; ///< See Cutter.previous
  bool began; ///< See Cutter.note
} Cut;

/// Steps that the pitch has spent away from the note: a swing of vibrato, or the next note.
typedef struct {
  int64_t first;
  float area; ///< In semitones times steps
  double sum; ///< Of the pitches that will count for the note if it returns
  int64_t count;
} Excursion;

/// Follows the level down into a valley and out again.
typedef struct {
  float crest_db;
  float valley_db;
  int64_t valley;
} Dip;

typedef struct {
  bool is_sounding;
  bool is_spent; ///< What is left of the sound is a tail, so a note needs a fresh swell
  CutNote note;
  CutNote previous;
  Cut cut;
  int64_t earliest;   ///< No note may begin before this
  int64_t last_heard; ///< The last step at or near the note's pitch
  int64_t last_pitched;
  int64_t count; ///< Of the steps in the note's mean
  double sum;
  Excursion away;
  Dip dip;
  float note_peak_db; ///< A peak that falls as fast as a free string can
  float loudest_db;   ///< One that falls slowly: the performer's level
} Cutter;

void cutter_reset(Cutter* cutter, int64_t first_step);

/// Reads the trail up to the pitch at `now`. Call it for each step, in order. A pitch that an
/// attack announced need hold for `credit_steps` less than it would.
Cut cutter_step(Cutter* cutter, const Trail* trail, int64_t now, float credit_steps);

/// Begins a note that the trail does not show yet, unless it only continues the one that sounds.
/// The trail will then correct or end it.
Cut cutter_hurry(Cutter* cutter, const Trail* trail, CutNote guess);

/// Ends the note, if one sounds.
Cut cutter_stop(Cutter* cutter);
