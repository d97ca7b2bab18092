// Generated sounds whose pitch is known, and what the plugin makes of them.
#pragma once

#include "tests/plugin/rig.h"

static inline size_t samples_in(double seconds) {
  return (size_t)(seconds * RIG_RATE);
}

/// Harmonics `first` to `last` at amplitude / h, at RIG_RATE.
float* pitch_tone(double seconds, double hz, double amplitude, unsigned first, unsigned last);

/// Passes samples through a resonance with a gain of 1 at its centre.
void pitch_resonate(float* samples, size_t count, double centre_hz, double width_hz);

/// Plays with hs:Pitch on, and then silence, so that the track reaches the end.
Rig* pitch_play(Rig* rig, const float* left, const float* right, size_t count);

/// A mono rig at RIG_RATE that has played this.
Rig* pitch_track(const float* samples, double seconds);

double pitch_cents(double hz, double reference_hz);

/// Of the estimates between two times, of which there must be some: the largest distance from `hz`,
/// where no pitch is very far, and the share that have a pitch.
double pitch_worst_cents(const Rig* rig, double from_seconds, double to_seconds, double hz);
double pitch_share(const Rig* rig, double from_seconds, double to_seconds);
