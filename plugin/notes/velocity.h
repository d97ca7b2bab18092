// How hard a note was played, as MIDI counts it.
#pragma once

#include <math.h>

/// Synths commonly play velocity v at 40·log10(v/127) dB, so this keeps the performer's dynamics.
/// Full velocity is at the level of a well-set input's loudest notes.
#define FULL_VELOCITY_DB (-9.0F)

/// 1 to 127, from the highest level of a note's attack in dBFS.
static inline int velocity_of_level(float level_db) {
  const float velocity = 127 * powf(10, (level_db - FULL_VELOCITY_DB) / 40);
  return (int)lrintf(fminf(fmaxf(velocity, 1), 127));
}
