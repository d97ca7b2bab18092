// What the samples of a whole file add up to. The plugin's ports cover only the newest frame.
#pragma once

#include <stddef.h>

enum { QUANT_DEPTH_COUNT = 7, FEW_LEVELS = 8 };

/// The word lengths that are tried, rising.
extern const unsigned QUANT_DEPTHS[QUANT_DEPTH_COUNT];

/// Starts as all zeros.
typedef struct {
  float peak;
  double energy;
  double error_energy[QUANT_DEPTH_COUNT];
  unsigned level_count; ///< Different values so far; it stops at FEW_LEVELS + 1
  float levels[FEW_LEVELS + 1];
} SampleStats;

/// Takes samples that went through samples_clean().
void sample_stats_add(SampleStats* stats, const float* samples, size_t count);

double sample_stats_peak_db(const SampleStats* stats);

/// As on the `quant_snr` port: 200 when exact, 0 for silence.
double sample_stats_snr_db(const SampleStats* stats, size_t depth_index);
