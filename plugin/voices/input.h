// The first half of hearing several voices: brings audio to the network's rate, and adds a job
// for each frame.
#pragma once

#include "plugin/dsp/biquad.h"
#include "plugin/dsp/resampler.h"
#include "plugin/jobs/batch.h"

/// The most frames that one feed may complete.
enum { VOICES_MAX_FRAMES = 16 };

/// As a frame's result, when it is under the gate and has no job.
#define VOICES_NO_RESULT UINT32_MAX

typedef struct {
  int64_t first; ///< Frame k ends k hops after position 0
  uint32_t count;
  uint32_t results[VOICES_MAX_FRAMES]; ///< Where each one's PolyFrame will be
} VoicesFrames;

typedef struct {
  float tuning_hz;
  float gate_db;
  float min_hz;
  float max_hz;
} VoicesSettings;

typedef struct {
  Resampler resampler;
  Biquad dc;
  uint32_t channel_count;
  int64_t next_frame;
  uint32_t filled; ///< Samples in the buffers, which start where `next_frame` does
  struct {
    BiquadState dc;
    float samples[POLY_SPAN + VOICES_MAX_FRAMES * POLY_HOP];
  } channels[MAX_CHANNELS];
} VoicesInput;

void voices_input_init(VoicesInput* input, double sample_rate);

/// Starts again at `position`, with silence before it.
void voices_input_reset(VoicesInput* input, int64_t position, uint32_t channel_count);

JobShape voices_job_shape(uint32_t channel_count);

/// The most new samples that one feed may bring, and the older ones that it needs with them.
uint32_t voices_longest_feed(double sample_rate);
uint32_t voices_input_history(const VoicesInput* input);

/// Adds to `load` the most that a feed of `count` new samples puts in a batch.
void voices_input_add_load(const VoicesInput* input, uint32_t count, BatchLoad* load);

/// Takes the samples from position `first` up to `end`, and adds jobs for the frames that they
/// complete.
VoicesFrames voices_input_feed(VoicesInput* input, const float* const channels[MAX_CHANNELS],
                               int64_t first, int64_t end, const VoicesSettings* settings,
                               Batch* batch);
