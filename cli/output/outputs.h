// The picture, the pitch track and the spectrogram of one file, as far as they were asked for.
#pragma once

#include "cli/frame_joiner.h"
#include "cli/options.h"

typedef struct Outputs Outputs;

/// What the outputs are about.
typedef struct {
  const char* title;
  double sample_rate;
  uint32_t hop_samples;
  double stated_seconds; ///< 0 if unknown
} OutputSubject;

/// A NULL path leaves that output out. Reports why not and returns NULL if one cannot be written.
Outputs* outputs_open(const Options* options, char* const paths[OUTPUT_KIND_COUNT],
                      const OutputSubject* subject);

/// Removes what was not committed.
void outputs_free(Outputs* outputs);

// These report a failed write and return false.

bool outputs_add_frame(Outputs* outputs, const JoinedFrame* frame);
bool outputs_add_pitch(Outputs* outputs, int64_t position, float pitch_hz, float clarity);
bool outputs_commit(Outputs* outputs, int64_t total_samples);
