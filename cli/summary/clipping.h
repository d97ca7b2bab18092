// Counts the samples of one channel that lie in runs of three or more at full scale or beyond.
#pragma once

#include <stddef.h>
#include <stdint.h>

/// Starts as all zeros.
typedef struct {
  int64_t clipped;
  int64_t run; ///< Samples at full scale that end what was added
} Clipping;

/// `full_scale` is the encoding's.
void clipping_add(Clipping* clipping, const float* samples, size_t count, float full_scale);
