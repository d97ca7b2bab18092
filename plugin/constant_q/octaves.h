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

/// How closely a stream is followed.
typedef struct {
  uint32_t tick; ///< Samples between spectra; a power of two
  /// For half the work. Steady sounds read the same, and a click up to 2 dB more or less.
  bool is_rough;
} Pace;

/// Samples between an octave's frames.
uint32_t octave_step(const Octave* octave, Pace pace);
