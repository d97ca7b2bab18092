// All the audio of a source as one run of samples, however many streams hold it and whatever lies
// between them. What is wrong on the way becomes a warning.
#pragma once

#include "cli/input/converter.h"
#include "cli/warnings.h"

/// Set `format` and `warnings`, and open `file`; the rest starts as zeros.
typedef struct {
  SoundFile file; ///< The stream that is being read; closed at the end
  const AudioFormat* format;
  Warnings* warnings;
  int64_t position;     ///< Of the next sample
  int64_t gap_samples;  ///< Of silence, still to give in place of lost audio
  Converter* converter; ///< NULL while the stream has the format
  SF_INFO previous;     ///< Of the stream before
} StreamChain;

void stream_chain_close(StreamChain* chain);

/// Reads interleaved samples, and returns how many for each channel; 0 at the end.
size_t stream_chain_read(StreamChain* chain, float* samples, size_t length);

/// Goes forward to `position`, or to the end. It seeks where the format can.
void stream_chain_skip_to(StreamChain* chain, int64_t position);
