// The parameters and results of the jobs on a tapered frame of N samples, with B = N/2+1 bins.
// shaders/frame.glsl and shaders/meters.comp mirror these layouts.
#pragma once

#include "plugin/protocol/ports.h"

#include <stdint.h>

typedef struct {
  TaperShape taper;
  float bin_hz;
  uint32_t quant_bits;
} FrameParameters;

/// The lower edge of the lowest octave band: 31.25 Hz / √2.
#define LOWEST_BAND_EDGE_HZ 22.097087F

/// Powers are of 2·X/Σw, so a full-scale sine peaks at 1.
typedef struct {
  float signal_energy; ///< Σv², averaged over the channels
  float error_energy;  ///< Σ(q-v)², likewise
  float peak_bin;      ///< The highest local maximum, or 0 if there is none
  float peak_power[3]; ///< At that bin and its neighbours
  float band_power[BAND_COUNT];
} MeterSums;
