// What a pitch track adds up to, in constant memory.
#pragma once

typedef struct PitchStats PitchStats;

PitchStats* pitch_stats_new(double tuning_hz);
void pitch_stats_free(PitchStats* stats);

/// Takes evenly spaced estimates; 0 Hz is no pitch.
void pitch_stats_add(PitchStats* stats, double pitch_hz);

/// The share of the estimates that have a pitch.
double pitch_stats_pitched_share(const PitchStats* stats);

/// The pitch that this fraction of them lies below, to 0.05 cent; 0 if none has a pitch.
double pitch_stats_quantile_hz(const PitchStats* stats, double fraction);
