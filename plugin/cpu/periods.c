// The CPU's JOB_PERIODS.
#include "plugin/cpu/correlation.h"
#include "plugin/dsp/vectorise.h"

/// Divides each lag by the mean energy of the two stretches that it compares.
VECTORISED static void normalise(const Job* job, const float* samples, size_t count, float* curve) {
  const float* const left = &samples[job->input];
  const float* const right = &samples[job->shape.stereo ? job->right : job->input];
  const float weight = job->shape.stereo ? 0.5F : 0.25F;
  const size_t last = job->periods.length - 1;
  float overlap[PERIODS_LAG_LIMIT];
#pragma omp simd
  for (size_t i = 0; i < count; ++i) {
    overlap[i] = weight * (left[i] * left[i] + left[last - i] * left[last - i] +
                           right[i] * right[i] + right[last - i] * right[last - i]);
  }
  const float energy = curve[0];
  float outside = 0;
  for (size_t lag = 0; lag < count; ++lag) {
    const float next = overlap[lag];
    overlap[lag] = energy - outside;
    outside += next;
  }
  const float least = 0.1F * energy + 1e-30F;
#pragma omp simd
  for (size_t lag = 0; lag < count; ++lag) {
    curve[lag] /= overlap[lag] > least ? overlap[lag] : least;
  }
}

/// Finds the top of the polynomial through y[-3] … y[3]. A parabola is cents off for short lags.
static void place_peak(const float* y, float* offset, float* height) {
  const float odd[3] = {y[1] - y[-1], y[2] - y[-2], y[3] - y[-3]};
  const float even[3] = {y[1] + y[-1] - 2 * y[0], y[2] + y[-2] - 2 * y[0], y[3] + y[-3] - 2 * y[0]};
  const float c1 = (45 * odd[0] - 9 * odd[1] + odd[2]) * (1.0F / 60);
  const float c2 = (270 * even[0] - 27 * even[1] + 2 * even[2]) * (1.0F / 360);
  const float c3 = (-13 * odd[0] + 8 * odd[1] - odd[2]) * (1.0F / 48);
  const float c4 = (-39 * even[0] + 12 * even[1] - even[2]) * (1.0F / 144);
  const float c5 = (5 * odd[0] - 4 * odd[1] + odd[2]) * (1.0F / 240);
  const float c6 = (15 * even[0] - 6 * even[1] + even[2]) * (1.0F / 720);
  float x = 0;
  for (int step = 0; step < 3; ++step) {
    const float slope = c1 + x * (2 * c2 + x * (3 * c3 + x * (4 * c4 + x * (5 * c5 + x * 6 * c6))));
    const float bend = 2 * c2 + x * (6 * c3 + x * (12 * c4 + x * (20 * c5 + x * 30 * c6)));
    x -= slope / (bend < -1e-9F ? bend : -1e-9F);
    x = x < -0.6F ? -0.6F : x > 0.6F ? 0.6F : x;
  }
  *offset = x;
  *height = y[0] + x * (c1 + x * (c2 + x * (c3 + x * (c4 + x * (c5 + x * c6)))));
}

static void run(Workspace* space, const Job* job, const float* samples, float* results) {
  Periods* const found = (Periods*)results;
  float* const curve = correlate(space, job, samples, job->periods.length, PERIODS_FFT_SIZE, 1);
  found->energy = curve[0];
  normalise(job, samples, job->periods.last_lag + PEAK_REACH + 1, curve);

  uint32_t count = 0;
  for (uint32_t lag = job->periods.first_lag; lag <= job->periods.last_lag; ++lag) {
    const float* const y = &curve[lag];
    if ((y[0] > LOWEST_PEAK) & (y[0] > y[-1]) & (y[0] >= y[1]) && count < MAX_PERIODS) {
      float offset = 0;
      place_peak(y, &offset, &found->peaks[count].height);
      found->peaks[count++].lag = (float)lag + offset;
    }
  }
  found->count = (float)count;
}

const CpuJob JOB_PERIODS_CPU = {.run = run};
