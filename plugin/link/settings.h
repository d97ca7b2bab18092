// What the host and the windows ask of one instance.
#pragma once

#include "plugin/pitch/bands.h"
#include "plugin/protocol/display.h"
#include "plugin/protocol/ports.h"

/// All that the open windows want, together.
typedef struct {
  uint32_t feeds; ///< FeedFlag
  uint32_t track_count;
  int32_t track_ids[DISPLAY_MAX_TRACKS];
  uint32_t string_count;
  float strings_hz[DISPLAY_MAX_STRINGS];
} Wishes;

/// The control inputs, made valid. Without a `notify` port, nothing is sent or wished for.
typedef struct {
  uint32_t fft_size;
  uint32_t hop_samples;
  TaperShape taper;
  Source source; ///< SOURCE_LEFT where there is one channel
  uint32_t quant_bits;
  BackendChoice backend;
  PitchLimits pitch_limits;
  float tuning_hz;
  uint32_t resolution;
  uint32_t meter_restarts; ///< How often `restart_meters` has risen
  SpectrumDetail send_spectrum;
  bool send_pitch;
  bool send_autocorrelation;
  bool send_constant_q;
  bool send_tracks;
  bool send_notes;
  bool send_midi;
  bool track_pitch;
  bool loudness;
  bool polyphony;
  bool fast_notes;
  bool enabled;
  bool freewheel;
  Wishes wishes;
} Settings;
