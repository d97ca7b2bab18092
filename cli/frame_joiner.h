// Joins the slices of hs:Spectrum and hs:Autocorrelation into whole frames.
#pragma once

#include "plugin/protocol/column.h"
#include "plugin/protocol/message_reader.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  LV2_URID type; ///< hs:Spectrum or hs:Autocorrelation
  int64_t position;
  uint32_t length;        ///< Bins or lags
  SpectrumFrame spectrum; ///< Its size and rate are set for both types
  const float* lags;      ///< NULL for a spectrum
} JoinedFrame;

typedef struct FrameJoiner FrameJoiner;

/// NULL if out of memory.
FrameJoiner* frame_joiner_new(void);
void frame_joiner_free(FrameJoiner* joiner);

/// Takes any message, and returns true if it completes a frame. A frame that lacks a slice never
/// completes. `frame` points into the message or the joiner, and lasts until either changes.
bool frame_joiner_add(FrameJoiner* joiner, const MessageReader* message, JoinedFrame* frame);
