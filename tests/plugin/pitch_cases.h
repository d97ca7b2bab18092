// Generated sounds whose pitch is known, and what the plugin makes of them.
#pragma once

#include "tests/plugin/rig.h"

static inline size_t samples_in(double seconds) {
  return (size_t)(seconds * RIG_RATE);
}

/// Harmonics `first` to `last` at amplitude / h, at RIG_RATE.
float* pitch_tone(double seconds, double hz, double amplitude, unsigned first, unsigned last);

void pitch_add(float* samples, double at_seconds, const float* more, double seconds);

/// Changes the level at a steady rate, starting from `start_db`.
float* pitch_faded(float* samples, double seconds, double start_db, double db_a_second);

/// Passes samples through a resonance with a gain of 1 at its centre.
void pitch_resonate(float* samples, size_t count, double centre_hz, double width_hz);

/// Plays with hs:Pitch on, and then silence, so that the track reaches the end.
Rig* pitch_play(Rig* rig, const float* left, const float* right, size_t count);

/// A mono rig at RIG_RATE that has played this.
Rig* pitch_track(const float* samples, double seconds);

double pitch_cents(double hz, double reference_hz);

/// Of the estimates between two times, of which there must be some: the largest distance from `hz`,
/// where no pitch is very far, the share that have a pitch, and the share near `hz`.
double pitch_worst_cents(const Rig* rig, double from_seconds, double to_seconds, double hz);
double pitch_share(const Rig* rig, double from_seconds, double to_seconds);
double pitch_share_near(const Rig* rig, double from_seconds, double to_seconds, double hz,
                        double cents);
