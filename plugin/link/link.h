// All that passes between one instance's audio thread and the engine. None of it takes a lock.
#pragma once

#include "plugin/jobs/meters.h"
#include "plugin/link/audio_ring.h"
#include "plugin/link/message_queue.h"
#include "plugin/pitch/bands.h"

/// The control inputs, made valid, and whether anyone is listening.
typedef struct {
  uint32_t fft_size;
  uint32_t hop_samples;
  TaperShape taper;
  Source source; ///< SOURCE_LEFT for mono
  uint32_t quant_bits;
  BackendChoice backend;
  PitchLimits pitch_limits;
  float tuning_hz;
  SpectrumDetail send_spectrum;
  bool send_pitch;
  bool send_autocorrelation;
  bool send_display;
  bool track_pitch;
  bool freewheel;
} Settings;

/// The newest results, for the control outputs.
typedef struct {
  uint32_t generation;
  BackendChoice backend;
  int64_t pitch_position; ///< -1 while there is no estimate
  int64_t dropped;
  float pitch_hz;
  float note;
  float cents;
  float clarity;
  float bits;
  Meters meters;
} Readings;

enum { STATUS_TEXT_SIZE = 256 };

typedef struct {
  char device[STATUS_TEXT_SIZE];
  char reason[STATUS_TEXT_SIZE];
} Status;

_Static_assert(sizeof(Status) <= SNAPSHOT_MAX_SIZE, "the largest snapshot fits");

typedef struct {
  double sample_rate;
  // To the engine
  AudioRing audio;
  SNAPSHOT(Settings) settings;
  // From the engine
  SNAPSHOT(Readings) readings;
  SNAPSHOT(Status) status;
  MessageQueue messages;
} Link;

/// What the ports show before any audio of a generation. [thread-safe]
static inline Readings readings_at_rest(uint32_t generation) {
  return (Readings){
      .generation = generation, .pitch_position = -1, .note = -1, .meters = meters_of_silence()};
}
