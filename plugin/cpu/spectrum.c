#include "plugin/cpu/spectrum.h"

#include "plugin/cpu/fast_math.h"
#include "plugin/dsp/samples.h"
#include "plugin/dsp/vectorise.h"

/// The two channels' mean power is that of their mid plus that of their side.
typedef enum { MID = 1, SIDE = -1 } Mix;

static const float* taper_of(Workspace* space, const Job* job, TaperForm form) {
  const TaperShape shape = job->frame.taper;
  const uint32_t size = job->shape.size;
  float* const tapers = &space->tapers[taper_table_offset(shape, size)];
  if (!(space->filled_sizes[shape] & size)) {
    taper_fill(shape, size, tapers);
    space->filled_sizes[shape] |= size;
  }
  return &tapers[form * size];
}

VECTORISED static void transform(Workspace* space, const Job* job, const float* samples, Mix mix,
                                 TaperForm form, Bins* bins) {
  const size_t size = job->shape.size;
  const float* const weights = taper_of(space, job, form);
  const float* frame = &samples[job->input];
  float* const tapered = space->samples;
  if (job->shape.stereo) {
    samples_mix(tapered, frame, &samples[job->right], (float)mix, size);
    frame = tapered;
  }
#pragma omp simd
  for (size_t i = 0; i < size; ++i) {
    tapered[i] = frame[i] * weights[i];
  }
  fft_forward(&space->plans, job->shape.size, tapered, bins);
}

/// Leaves the power in `space->power`, and the bins of the mid in `space->bins`.
VECTORISED static void measure_power(Workspace* space, const Job* job, const float* samples) {
  const size_t count = job->shape.size / 2 + 1;
  transform(space, job, samples, MID, FORM_PLAIN, &space->bins);
#pragma omp simd
  for (size_t k = 0; k < count; ++k) {
    space->power[k] = power_at(&space->bins, k);
  }
  if (job->shape.stereo) {
    transform(space, job, samples, SIDE, FORM_PLAIN, &space->other_bins);
#pragma omp simd
    for (size_t k = 0; k < count; ++k) {
      space->power[k] += power_at(&space->other_bins, k);
    }
  }
}

VECTORISED static void write_magnitudes(Workspace* space, const Job* job, const float* samples,
                                        float* decibels) {
  const size_t last = job->shape.size / 2;
  float* const power = space->power;
  if (job->shape.stereo) {
    measure_power(space, job, samples);
#pragma omp simd
    for (size_t k = 0; k < last; ++k) {
      decibels[k] = fast_decibels(power[k]);
    }
  } else {
    transform(space, job, samples, MID, FORM_PLAIN, &space->bins);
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

  transform(space, job, samples, MID, FORM_SLOPE, &space->other_bins);
#pragma omp simd
  for (int32_t i = 0; i < count; ++i) {
    const size_t k = (size_t)i;
    const float cross = y->im[k] * x->re[k] - y->re[k] * x->im[k];
    frequency_hz[k] = within((float)i - cross / (power_at(x, k) + 1e-30F), size / 2) * bin_hz;
  }
  transform(space, job, samples, MID, FORM_RAMP, &space->other_bins);
#pragma omp simd
  for (size_t k = 0; k < (size_t)count; ++k) {
    const float dot = y->re[k] * x->re[k] + y->im[k] * x->im[k];
    time_samples[k] = within(0.5F + dot / (power_at(x, k) + 1e-30F), 1) * size;
  }
}

VECTORISED void cpu_spectrum(Workspace* space, const Job* job, const float* samples,
                             float* results) {
  const size_t count = job->shape.size / 2 + 1;
  write_magnitudes(space, job, samples, results);
  if (job->shape.kind != JOB_MAGNITUDE) {
#pragma omp simd
    for (size_t k = 0; k < count; ++k) {
      results[count + k] = fast_angle(space->bins.im[k], space->bins.re[k]);
    }
  }
  if (job->shape.kind == JOB_REASSIGNED) {
    write_reassignment(space, job, samples, &results[2 * count], &results[3 * count]);
  }
}

VECTORISED static float quantisation_error(const float* frame, size_t size, uint32_t bits) {
  const float steps_in_one = (float)(1U << (bits - 1));
  float sum = 0;
#pragma omp simd reduction(+ : sum)
  for (size_t i = 0; i < size; ++i) {
    const float steps = frame[i] * steps_in_one;
    const float error = rintf(steps) - steps;
    sum += error * error;
  }
  return sum / (steps_in_one * steps_in_one);
}

static void find_peak(const float* power, size_t last, MeterSums* sums) {
  float highest = 0;
  for (size_t k = 1; k < last; ++k) {
    if (power[k] > highest && power[k] > power[k - 1] && power[k] >= power[k + 1]) {
      highest = power[k];
      sums->peak_bin = (float)k;
      memcpy(sums->peak_power, &power[k - 1], sizeof sums->peak_power);
    }
  }
}

VECTORISED void cpu_meters(Workspace* space, const Job* job, const float* samples,
                           MeterSums* sums) {
  const size_t size = job->shape.size;
  const int channels = job->shape.stereo ? 2 : 1;
  *sums = (MeterSums){0};
  for (int c = 0; c < channels; ++c) {
    const float* const frame = &samples[c ? job->right : job->input];
    sums->signal_energy += samples_energy(frame, size) / (float)channels;
    sums->error_energy += quantisation_error(frame, size, job->frame.quant_bits) / (float)channels;
  }

  measure_power(space, job, samples);
  find_peak(space->power, size / 2, sums);
  float edge_bins = LOWEST_BAND_EDGE_HZ / job->frame.bin_hz;
  for (int band = 0; band < BAND_COUNT; ++band) {
    const size_t first = (size_t)ceilf(edge_bins);
    edge_bins *= 2;
    const size_t end = (size_t)fminf(ceilf(edge_bins), (float)size / 2);
    float sum = 0;
#pragma omp simd reduction(+ : sum)
    for (size_t k = first; k < end; ++k) {
      sum += space->power[k];
    }
    sums->band_power[band] = sum;
  }
}
