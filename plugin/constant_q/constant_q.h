// The constant-Q spectrum of a stream, as jobs for a back end and then from their results.
//
// It gives a spectrum at every tick. A point whose taper is short gives its mean power since
// the tick before, so no sample is passed over. One thread at a time may use a ConstantQ.
#pragma once

#include "plugin/constant_q/ladder.h"
#include "plugin/constant_q/octaves.h"
#include "plugin/jobs/batch.h"

typedef struct {
  int64_t next;    ///< Where the next frame to be read ends
  uint32_t result; ///< And where its results are
  uint32_t stride; ///< Floats between the results of frames; 0 in silence, which has no jobs
} OctaveShare;

/// What one gather put in a batch.
typedef struct {
  int64_t end; ///< The position after its newest sample
  Pace pace;
  OctaveShare octaves[MAX_OCTAVES];
} ConstantQShare;

typedef struct {
  Octaves octaves;
  uint32_t resolution;
  uint32_t channel_count;
  int64_t start;     ///< Nothing is known of the audio before this, unless it is 0
  int64_t gathered;  ///< The position after the newest sample
  int64_t delivered; ///< Of the newest spectrum, or the end of the last share that was read

  /// At `delivered`, once constant_q_next() has returned true. Mono has only the first plane.
  float power[PLANE_COUNT][LOG_AXIS_MAX_POINTS];
  uint32_t frames_summed[MAX_OCTAVES];

  Ladder ladders[MAX_CHANNELS];
  uint32_t upper_kernel_size;
  uint32_t lowest_kernel_size;
  float upper_kernel[LOG_AXIS_MOST_PER_OCTAVE / KERNEL_LANES * KERNEL_MAX_BLOCK_FLOATS];
  float lowest_kernel[CONSTANT_Q_MAX_POINTS / KERNEL_LANES * KERNEL_MAX_BLOCK_FLOATS];
} ConstantQ;

static inline uint32_t constant_q_plane_count(const ConstantQ* stream) {
  return stream->channel_count > 1 ? PLANE_COUNT : 1;
}

/// A restart must follow.
void constant_q_configure(ConstantQ* stream, uint32_t resolution, double sample_rate,
                          uint32_t channel_count);

/// Before position 0 is silence. Before any other, the audio is unknown, so each
/// octave reads as silence until its tapers are full.
void constant_q_restart(ConstantQ* stream, int64_t position);

/// The position from which no point reads as silence for that reason.
int64_t constant_q_full_from(const ConstantQ* stream);

/// The most samples for one gather. Their jobs take under a quarter of a batch.
uint32_t constant_q_max_feed(uint32_t resolution);

void constant_q_add_shapes(const Octaves* octaves, bool stereo, ShapeSet* shapes);

/// Adds the most that a gather of `count` samples can put in a batch.
void constant_q_add_load(const ConstantQ* stream, uint32_t count, Pace pace, BatchLoad* load);

void constant_q_gather(ConstantQ* stream, const float* const channels[MAX_CHANNELS], uint32_t count,
                       Pace pace, Batch* batch, ConstantQShare* share);

/// Reads a share's results up to the next tick. False when it has no more. Shares go in order.
bool constant_q_next(ConstantQ* stream, ConstantQShare* share, const float* results);
