// How high the content of a file reaches, from its average spectrum.
#pragma once

#include "plugin/protocol/ports.h"

#include <stdint.h>

typedef struct Bandwidth Bandwidth;

Bandwidth* bandwidth_new(uint32_t fft_size, TaperShape window);
void bandwidth_free(Bandwidth* bandwidth);

/// Takes the fft_size / 2 + 1 levels of a frame.
void bandwidth_add(Bandwidth* bandwidth, const float* magnitude_db);

/// The highest frequency that stands above the rounding noise of `bits`, above what the window
/// leaks from below, and within 100 dB of the strongest. 0 if there is none.
double bandwidth_hz(const Bandwidth* bandwidth, double sample_rate, double bits);
