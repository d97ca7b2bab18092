// The newest results, for the control outputs.
#pragma once

#include "plugin/jobs/meters.h"

typedef struct {
  int64_t position; ///< -1 while there is no estimate
  float hz;
  float note;
  float cents;
  float clarity;
} PitchReading;

typedef struct {
  float momentary_lufs;
  float short_lufs;
  float integrated_lufs;
  float range_lu;
  float true_peak_db;
  float seconds; ///< Of audio since the restart
  bool has_skipped;
} LoudnessReading;

#define NO_PITCH_READING ((PitchReading){.position = -1, .note = -1})
#define NO_LOUDNESS_READING                                                                        \
  ((LoudnessReading){SILENCE_DB, SILENCE_DB, SILENCE_DB, .true_peak_db = SILENCE_DB})

typedef struct {
  uint32_t generation;
  BackendChoice backend;
  int64_t dropped;
  PitchReading pitch;
  Meters meters;
  LoudnessReading loudness;
  float bits;
  float correlation;
} Readings;

/// What the ports show before any audio of a generation. [thread-safe]
static inline Readings readings_at_rest(uint32_t generation) {
  return (Readings){.generation = generation,
                    .pitch = NO_PITCH_READING,
                    .meters = meters_of_silence(),
                    .loudness = NO_LOUDNESS_READING};
}
