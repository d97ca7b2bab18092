// A hurried pitch, from nothing but the sound since an attack.
#pragma once

#include "plugin/pitch/bands.h"

#include <stdbool.h>

enum {
  FIRST_PITCH_SAMPLES = 12 * PITCH_STEP, ///< After this long the tracker knows as much
  FIRST_PITCH_LAGS = 224,                ///< Down to 72 Hz, a guitar's dropped D
};

typedef struct {
  uint32_t count; ///< Of the samples
  float last_lag; ///< What the step before found, or 0
  // These two fill backwards, so that rising lags are neighbours in memory, and end in silence.
  float samples[FIRST_PITCH_SAMPLES + FIRST_PITCH_LAGS];
  float energy_up_to[FIRST_PITCH_SAMPLES + FIRST_PITCH_LAGS];
  float products[FIRST_PITCH_LAGS]; ///< 2·Σx[i]·x[i-lag], with older steps fading
  float energies[FIRST_PITCH_LAGS]; ///< Σx[i]² + x[i-lag]², likewise
  float heights[FIRST_PITCH_LAGS];  ///< Their ratio
} FirstPitch;

void first_pitch_start(FirstPitch* first);

static inline bool first_pitch_has_room(const FirstPitch* first) {
  return first->count < FIRST_PITCH_SAMPLES;
}

/// Takes the next step's samples, which need room. Returns Hz, or 0 while it is unsure.
float first_pitch_step(FirstPitch* first, const float samples[PITCH_STEP]);

/// Of the last few milliseconds.
float first_pitch_level_db(const FirstPitch* first);
