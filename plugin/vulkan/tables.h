// The constant data that shaders read: twiddles and windows.
#pragma once

#include "plugin/analysis/window.h"

/// The circle of each power of two S starts at pair S. Autocorrelation needs twice the frame.
enum { TWIDDLE_TABLE_SIZE = 2 * 4 * MAX_FFT_SIZE };

/// The twiddles, then the windows.
enum { TABLES_BYTES = (TWIDDLE_TABLE_SIZE + WINDOW_TABLE_SIZE) * sizeof(float) };

void tables_fill(float* tables);
