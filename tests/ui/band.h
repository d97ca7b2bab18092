// A small generated band at 120 beats a minute, for tests and pictures of a whole mix.
#pragma once

#include "tests/support/random.h"

#include <stddef.h>

enum { BAND_RATE = 48000 };

typedef enum {
  BAND_KICK,  ///< On each beat, settling at 56 Hz
  BAND_BASS,  ///< Held notes, most of them B♭1 at 58.27 Hz
  BAND_SNARE, ///< On beats 2 and 4
  BAND_HAT,   ///< On each eighth
  BAND_KEYS,  ///< A chord for each bar, from 233 Hz up
  BAND_VOICE, ///< With vibrato, in every other bar
  BAND_SIZE,
} Instrument;

/// All zeros but the instrument is one at the start of the song.
typedef struct {
  Instrument instrument;
  int64_t position;
  Random random;
  double turns;
  double low_passed;
} Player;

/// Adds the next `count` samples, times `gain`.
void player_add(Player* player, float* samples, size_t count, double gain);
