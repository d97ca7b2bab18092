#include "cli/frame_joiner.h"

#include "plugin/protocol/messages.h"
#include "plugin/protocol/ports.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_BINS = MAX_FFT_SIZE / 2 + 1 };

typedef struct {
  int64_t position;
  int32_t fft_size;
  float sample_rate;
  int32_t first;
  uint32_t count;
  uint32_t frame_length;
  unsigned plane_count;
  const float* planes[FRAME_MAX_PLANES];
} Slice;

typedef struct {
  Slice head; ///< The frame's first slice
  uint32_t filled;
  float planes[FRAME_MAX_PLANES][MAX_BINS];
} PartialFrame;

struct FrameJoiner {
  PartialFrame spectrum;
  PartialFrame autocorrelation;
};

FrameJoiner* frame_joiner_new(void) {
  return calloc(1, sizeof(FrameJoiner));
}

void frame_joiner_free(FrameJoiner* joiner) {
  free(joiner);
}

static bool read_slice(const FrameMessage* frame, bool is_spectrum, Slice* slice) {
  if (frame->first < 0 || frame->fft_size < MIN_FFT_SIZE || frame->fft_size > MAX_FFT_SIZE) {
    return false;
  }
  *slice = (Slice){.position = frame->position,
                   .fft_size = frame->fft_size,
                   .sample_rate = frame->sample_rate,
                   .first = frame->first,
                   .count = frame->planes[0].count,
                   .frame_length = (uint32_t)frame->fft_size / 2 + is_spectrum};
  for (const Floats* plane = frame->planes;
       plane < frame->planes + FRAME_MAX_PLANES && plane->values && plane->count == slice->count;
       ++plane) {
    slice->planes[slice->plane_count++] = plane->values;
  }
  return slice->count > 0 && (uint32_t)slice->first + slice->count <= slice->frame_length;
}

/// On completing the frame, points `slice` at the whole of it.
static bool append(PartialFrame* partial, Slice* slice) {
  if (slice->first == 0) {
    partial->head = *slice;
    partial->filled = 0;
  }
  if ((uint32_t)slice->first != partial->filled || slice->position != partial->head.position ||
      slice->fft_size != partial->head.fft_size ||
      slice->plane_count != partial->head.plane_count) {
    partial->filled = 0;
    return false;
  }
  for (unsigned plane = 0; plane < slice->plane_count; ++plane) {
    memcpy(partial->planes[plane] + slice->first, slice->planes[plane],
           slice->count * sizeof(float));
    slice->planes[plane] = partial->planes[plane];
  }
  partial->filled += slice->count;
  return partial->filled == slice->frame_length;
}

bool frame_joiner_add(FrameJoiner* joiner, const MessageReader* message, JoinedFrame* frame) {
  const bool is_spectrum = message->type == message->uris->hs_Spectrum;
  Message decoded = {0};
  Slice slice = {0};
  if ((!is_spectrum && message->type != message->uris->hs_Autocorrelation) ||
      !message_decode(message, &decoded) || !read_slice(&decoded.frame, is_spectrum, &slice)) {
    return false;
  }
  if (slice.count < slice.frame_length &&
      !append(is_spectrum ? &joiner->spectrum : &joiner->autocorrelation, &slice)) {
    return false;
  }
  *frame = (JoinedFrame){
      .type = message->type,
      .position = slice.position,
      .length = slice.frame_length,
      .spectrum = {(uint32_t)slice.fft_size, slice.sample_rate,
                   is_spectrum ? slice.planes[0] : NULL, slice.planes[1], slice.planes[2],
                   slice.planes[3]},
      .lags = is_spectrum ? NULL : slice.planes[0],
  };
  return true;
}
