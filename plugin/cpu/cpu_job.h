// How the CPU does a kind of job.
#pragma once

#include "plugin/cpu/fft.h"

/// What a job works in. Nothing in the arrays lasts from one job to the next, and their pages stay
/// unused until a size needs them.
typedef struct {
  const float* table; ///< The running job's JobTable
  Fft fft;
  alignas(64) float samples[FFT_MAX_SIZE + CACHE_SKEW];
  Bins bins;
  Bins other_bins;
  alignas(64) float power[FFT_MAX_SIZE / 2 + CACHE_SKEW];
} Workspace;

typedef struct {
  /// `samples` are the batch's, and `results` the job's own. It may run on a host's thread.
  void (*run)(Workspace* space, const Job* job, const float* samples, float* results);
  /// The sum of the FFT sizes that `run` uses. NULL if that is just the job's size.
  uint32_t (*fft_sizes)(uint32_t size);
} CpuJob;

#define DECLARE(kind) extern const CpuJob kind##_CPU;
JOB_KINDS(DECLARE)
#undef DECLARE
