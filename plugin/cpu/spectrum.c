// The CPU's jobs that give planes of one value for each bin.
#include "plugin/cpu/tapered.h"
#include "plugin/dsp/fast_math.h"
#include "plugin/dsp/vectorise.h"

VECTORISED static void write_magnitudes(Workspace* space, const Job* job, const float* samples,
                                        float* decibels) {
  const size_t last = job->shape.size / 2;
  float* const power = space->power;
  if (job->shape.stereo) {
    tapered_power(space, job, samples);
#pragma omp simd
    for (size_t k = 0; k < last; ++k) {
      decibels[k] = fast_decibels(power[k]);
    }
  } else {
    tapered_transform(space, job, samples, MID, FORM_PLAIN, &space->bins);
#pragma omp simd
    for (size_t k = 0; k < last; ++k) {
      decibels[k] = fast_decibels(power_at(&space->bins, k));
    }
    power[0] = power_at(&space->bins, 0);
    power[last] = power_at(&space->bins, last);
  }
  // These two have no mirror image, so they are not doubled.
  decibels[0] = fast_decibels(power[0] / 4);
  decibels[last] = fast_decibels(power[last] / 4);
}

static inline float within(float value, float highest) {
  const float positive = value > 0 ? value : 0;
  return positive < highest ? positive : highest;
}

/// Each offset is a part of the ratio of another taper's bin to the plain one.
VECTORISED static void write_reassignment(Workspace* space, const Job* job, const float* samples,
                                          float* frequency_hz, float* time_samples) {
  const int32_t count = (int32_t)job->shape.size / 2 + 1;
  const float size = (float)job->shape.size;
  const float bin_hz = job->frame.bin_hz;
  const Bins* const x = &space->bins;
  const Bins* const y = &space->other_bins;

  tapered_transform(space, job, samples, MID, FORM_SLOPE, &space->other_bins);
#pragma omp simd
  for (int32_t i = 0; i < count; ++i) {
    const size_t k = (size_t)i;
    const float cross = y->im[k] * x->re[k] - y->re[k] * x->im[k];
    frequency_hz[k] = within((float)i - cross / (power_at(x, k) + 1e-30F), size / 2) * bin_hz;
  }
  tapered_transform(space, job, samples, MID, FORM_RAMP, &space->other_bins);
#pragma omp simd
  for (size_t k = 0; k < (size_t)count; ++k) {
    const float dot = y->re[k] * x->re[k] + y->im[k] * x->im[k];
    time_samples[k] = within(0.5F + dot / (power_at(x, k) + 1e-30F), 1) * size;
  }
}

VECTORISED static void write_phases(const Bins* bins, size_t count, float* phases) {
#pragma omp simd
  for (size_t k = 0; k < count; ++k) {
    phases[k] = fast_angle(bins->im[k], bins->re[k]);
  }
}

static void run_magnitude(Workspace* space, const Job* job, const float* samples, float* results) {
  write_magnitudes(space, job, samples, results);
}

static void run_phase(Workspace* space, const Job* job, const float* samples, float* results) {
  const size_t count = bin_count(job->shape.size);
  write_magnitudes(space, job, samples, results);
  write_phases(&space->bins, count, &results[count]);
}

static void run_reassigned(Workspace* space, const Job* job, const float* samples, float* results) {
  const size_t count = bin_count(job->shape.size);
  run_phase(space, job, samples, results);
  write_reassignment(space, job, samples, &results[2 * count], &results[3 * count]);
}

const CpuJob JOB_MAGNITUDE_CPU = {.run = run_magnitude};
const CpuJob JOB_PHASE_CPU = {.run = run_phase};
const CpuJob JOB_REASSIGNED_CPU = {.run = run_reassigned};
