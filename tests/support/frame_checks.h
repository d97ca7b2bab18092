// Holds one frame's results to the textbook. `right` is NULL for one channel.
//
// Short frames are checked in every bin or lag. Long ones are checked at both ends, at their
// strongest bin, and at others picked by `seed`.
#pragma once

#include "plugin/protocol/column.h"
#include "plugin/protocol/ports.h"

/// Every bin is right to this, of full scale: -130 dB.
#define SPECTRUM_FLOOR 3.16e-7

void assert_spectrum(const SpectrumFrame* got, const float* left, const float* right,
                     TaperShape taper, uint64_t seed);

void assert_autocorrelation(const float* got, const float* left, const float* right, uint32_t size,
                            uint64_t seed);
