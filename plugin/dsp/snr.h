// The signal-to-noise ratio of rounding, as the `quant_snr` port and the command state it.
#pragma once

#include "plugin/protocol/ports.h"

#include <math.h>

/// From Σv² and Σ(q-v)². EXACT_SNR_DB when nothing is lost, and 0 for silence.
static inline double snr_db(double signal_energy, double error_energy) {
  if (signal_energy <= 0) {
    return 0;
  }
  return error_energy > 0 ? fmin(10 * log10(signal_energy / error_energy), EXACT_SNR_DB)
                          : EXACT_SNR_DB;
}
