// Brings audio of any rate to a fixed one, with a tapered sinc filter that adds no time shift.
#pragma once

#include <stdint.h>

enum { RESAMPLER_TABLE_SIZE = 12288, RESAMPLER_MAX_TAPS = 1280 };

/// It keeps no audio: output n is a function of the input around position n · step.
typedef struct {
  double step; ///< Input samples for each output sample
  uint32_t taps;
  uint32_t phases;
  float table[RESAMPLER_TABLE_SIZE];
} Resampler;

/// The input's rate may be up to 48 times the output's.
void resampler_init(Resampler* resampler, double input_rate, double output_rate);

/// The position of the first of the `taps` input samples that output `index` needs.
int64_t resampler_first_input(const Resampler* resampler, int64_t index);

/// The first output that needs input at or after `position`.
int64_t resampler_outputs_before(const Resampler* resampler, int64_t position);

/// Computes `count` outputs from `first` on. `input[0]` is the sample at `input_position`.
void resampler_run(const Resampler* resampler, const float* input, int64_t input_position,
                   int64_t first, uint32_t count, float* output);
