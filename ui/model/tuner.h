// Steadies the pitch track into what a tuner shows: it rides out vibrato and stray estimates, and
// still jumps at once to a new note.
#pragma once

#include "ui/draw/series.h"

#include <stdbool.h>

/// All zeros is a tuner that has heard nothing.
typedef struct {
  double octaves[2];    ///< log2 of Hz after each of two smoothing stages
  double named_octaves; ///< The pitch that the note is named after, which lags at a boundary
  unsigned followed;    ///< Estimates since the last jump
  unsigned strays;      ///< Estimates in a row that may be a new note
  double heard_seconds; ///< The time of the newest estimate that moved the needle
} Tuner;

typedef enum { TUNER_SILENT, TUNER_HOLDING, TUNER_SOUNDING } TunerState;

typedef struct {
  TunerState state; ///< The rest means nothing while silent
  bool settled;     ///< The note has lasted long enough not to be a drum or a breath
  double hz;
  int note;
  double cents; ///< May pass ±50 a little, so that the name does not flicker between two notes
} TunerReading;

void tuner_add(Tuner* tuner, PitchPoint pitch, double tuning_hz);
TunerReading tuner_read(const Tuner* tuner, double now_seconds, double tuning_hz);
