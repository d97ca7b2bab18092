// The loudness of all a file's channels, as in EBU R 128, through libebur128.
#pragma once

#include "cli/input/audio_format.h"

#include <stddef.h>

/// As on the plugin's ports: -200, or 0 for the range, where there is none.
typedef struct {
  double integrated_lufs;
  double range_lu;
  double true_peak_db;
} Loudness;

typedef struct LoudnessMeter LoudnessMeter;

LoudnessMeter* loudness_meter_new(const AudioFormat* format);
void loudness_meter_add(LoudnessMeter* meter, const float* interleaved, size_t length);

/// Frees the meter.
Loudness loudness_meter_finish(LoudnessMeter* meter);
