// The constant data that shaders read: twiddles and tapers.
#pragma once

#include "plugin/dsp/taper.h"

/// The circle of each power of two S starts at pair S. Autocorrelation needs twice the frame.
enum { TWIDDLE_TABLE_SIZE = 2 * 4 * MAX_FFT_SIZE };

/// The twiddles, then the tapers.
enum { TABLES_BYTES = (TWIDDLE_TABLE_SIZE + TAPER_TABLE_SIZE) * sizeof(float) };

void tables_fill(float* tables);
