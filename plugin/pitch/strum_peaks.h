// The sharp peaks in the spectrum of a strum.
#pragma once

#include <stdint.h>

/// At PITCH_RATE. A second parts a string from another's overtone that is a few cents away.
enum { STRUM_SPECTRUM_SIZE = 16384 };

enum { STRUM_MAX_PEAKS = 256 };

typedef struct {
  float hz;
  float level_db;
  float claimed_db; ///< What hum or a lower string may be putting in it
} StrumPeak;

typedef struct {
  float top_db;
  uint32_t count;
  StrumPeak list[STRUM_MAX_PEAKS]; ///< From low to high
} StrumPeaks;

/// Hum has claimed its own.
void strum_peaks_find(const float* levels_db, float least_db, StrumPeaks* peaks);
