// The tapers that the `window` port chooses among, all sums of cosines.
#pragma once

#include "plugin/protocol/ports.h"

#include <stdint.h>

/// Each is scaled by 2/Σw, so that a full-scale sine has magnitude 1.
typedef enum {
  FORM_PLAIN, ///< w[n]
  FORM_SLOPE, ///< dw/dn · N/2π, with the steps at both ends: gives frequency offsets in bins
  FORM_RAMP,  ///< w[n] · (n/N - 1/2): gives time offsets in frames
  FORM_COUNT,
} TaperForm;

/// Writes FORM_COUNT forms of `size`, one after the other.
void taper_fill(TaperShape shape, uint32_t size, float* forms);

/// The equivalent noise bandwidth in bins: the sum of a full-scale sine's bin powers.
double taper_noise_bins(TaperShape shape, uint32_t size);

/// The magnitude of a full-scale sine that lies `offset_bins` from a bin's centre.
double taper_response(TaperShape shape, double offset_bins);
