// How the range of pitch is split up, so that each part gets a frame of a few periods.
#pragma once

#include <stdint.h>

enum {
  PITCH_RATE = 16000, ///< Holds C8, and makes the cost the same at every input rate
  PITCH_STEP = 80,    ///< Samples at that rate between estimates: 5 ms
  PITCH_BAND_COUNT = 3,
};

typedef struct {
  uint32_t decimation; ///< From PITCH_RATE; it divides PITCH_STEP
  uint32_t length;     ///< Of the frame, in the band's own samples
  uint32_t ahead;      ///< How many of those lie after the estimate's time
  uint32_t stride;     ///< It is correlated in one step of this many
  float lowest_hz;     ///< It serves from here up to the band before
  double corner_hz;    ///< Low enough beside its rate that peaks can be placed between lags
} PitchBand;

/// From high pitch to low. The last frame trails, since none may look over 20 ms ahead.
static const PitchBand PITCH_BANDS[PITCH_BAND_COUNT] = {
    {1, 384, 192, 1, 130, 4800}, // 24 ms
    {2, 320, 160, 1, 60, 1400},  // 40 ms
    {5, 288, 64, 4, 20, 560},    // 90 ms
};

static inline float pitch_band_rate(const PitchBand* band) {
  return (float)PITCH_RATE / (float)band->decimation;
}

/// Steps by which the middle of a band's frame lies before the estimate's time.
static inline uint32_t pitch_band_trail_steps(const PitchBand* band) {
  return (band->length / 2 - band->ahead) * band->decimation / PITCH_STEP;
}

/// A spectrum tells steady notes apart. Its 128 ms part the open strings of a guitar.
enum { PITCH_SPECTRUM_SIZE = 2048, PITCH_SPECTRUM_STRIDE = 6 };

/// Samples at PITCH_RATE that the frames need after and before an estimate's time.
enum { PITCH_AHEAD = 320, PITCH_BEHIND = 1760 };

typedef struct {
  float min_hz;
  float max_hz;
  float gate_db;
} PitchLimits;
