// The analyses as their definitions state them: direct sums in double precision.
#pragma once

#include "plugin/protocol/ports.h"

#include <stdint.h>

/// At time `t`, which need not be whole.
double textbook_taper(TaperShape shape, uint32_t size, double t);

typedef struct TextbookFrame TextbookFrame;

/// `right` is NULL for one channel. The samples must last as long as the frame.
TextbookFrame* textbook_frame_new(const float* left, const float* right, uint32_t size,
                                  TaperShape taper);
void textbook_frame_free(TextbookFrame* frame);

typedef struct {
  double magnitude;     ///< From the channels' mean power; 1 for a full-scale sine
  double mid_magnitude; ///< This and the rest are of the channels' mean
  double phase;
  double frequency_bins;
  double time_samples;
} TextbookBin;

TextbookBin textbook_bin(const TextbookFrame* frame, uint32_t bin);

/// Σ x[i]·x[i+lag], averaged over the channels.
double textbook_lag(const float* left, const float* right, uint32_t size, uint32_t lag);

/// Σ(q-v)² for rounding to `bits`.
double textbook_quantisation_error(const float* samples, uint32_t size, int bits);
