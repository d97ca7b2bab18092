// Checks the frames that a rig has kept against the signal that it was played.
#pragma once

#include "tests/plugin/rig.h"

/// Each spectrum and each autocorrelation must be the textbook's for its position.
/// `left[0]` is the sample at `first_position`; `right` is NULL for one channel.
void assert_frames_are_right(const Rig* rig, const float* left, const float* right,
                             int64_t first_position);

/// There must be one for each hop of `sample_count` samples, in order.
void assert_no_frame_is_missing(const RigFrames* frames, size_t sample_count, uint32_t fft_size,
                                uint32_t hop_samples);
