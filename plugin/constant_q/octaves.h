// How a log axis is split among FFTs: one for each octave, on audio no faster than it needs.
#pragma once

#include "plugin/jobs/constant_q_kernel.h"
#include "plugin/protocol/log_axis.h"

enum { MAX_OCTAVES = LOG_AXIS_OCTAVES + 1 };

/// Points whose tapers last from half of `span` to all of it. The lowest octave also has all the
/// points whose tapers are cut short.
typedef struct {
  uint32_t first_point;
  uint32_t point_count;
  uint32_t span; ///< Samples at the full rate; a power of two
  uint32_t rung; ///< Of the ladder, where the frame has span / 2^rung samples
} Octave;

typedef struct {
  LogAxis axis;
  uint32_t count;
  Octave octaves[MAX_OCTAVES]; ///< From the highest down
  KernelPlan upper_kernel;     ///< Serves all but the lowest
  KernelPlan lowest_kernel;
} Octaves;

Octaves octaves_make(uint32_t resolution, double sample_rate);

/// Samples between an octave's frames, when spectra are wanted every `tick` samples.
uint32_t octave_step(const Octave* octave, uint32_t tick);
