// How the plugin is set for a file, so that it computes what the outputs need and no more.
#pragma once

#include "cli/options.h"

typedef struct {
  float controls[PORT_COUNT];
  uint32_t block_samples;
} Settings;

/// The hop is longer than the options say where no output would show the frames in between.
Settings settings_for(const Options* options, double sample_rate, double expected_seconds);

/// Frames that overlap add little to the average spectrum that the bandwidth is read from.
uint32_t bandwidth_hop(uint32_t fft_size);
