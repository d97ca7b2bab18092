// The analysis windows, all sums of cosines.
#pragma once

#include "plugin/protocol/ports.h"

#include <stdint.h>

/// Each is scaled by 2/Σw, so that a full-scale sine has magnitude 1.
typedef enum {
  TAPER_PLAIN, ///< w[n]
  TAPER_SLOPE, ///< dw/dn · N/2π, with the steps at both ends: gives frequency offsets in bins
  TAPER_RAMP,  ///< w[n] · (n/N - 1/2): gives time offsets in frames
  TAPER_COUNT,
} Taper;

/// Floats in a table of the tapers of every window at every size.
enum { WINDOW_TABLE_SIZE = (2 * MAX_FFT_SIZE - MIN_FFT_SIZE) * WINDOW_COUNT * TAPER_COUNT };

/// Where a window's tapers start in that table.
uint32_t window_table_offset(WindowShape shape, uint32_t size);

/// Writes TAPER_COUNT tapers of `size`, one after the other.
void window_fill(WindowShape shape, uint32_t size, float* tapers);

/// The equivalent noise bandwidth in bins: the sum of a full-scale sine's bin powers.
double window_noise_bins(WindowShape shape, uint32_t size);

/// The magnitude of a full-scale sine that lies `offset_bins` from a bin's centre.
double window_response(WindowShape shape, double offset_bins);
