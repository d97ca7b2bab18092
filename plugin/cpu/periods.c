// The CPU's JOB_PERIODS.
#include "plugin/cpu/correlation.h"
#include "plugin/dsp/vectorise.h"

#include <endian.h>
#include <string.h>

/// Peaks are placed so many at a time, as vectors.
enum { PEAK_GROUP = 8, NEIGHBOURHOOD = 2 * PEAK_REACH + 1 };

_Static_assert(PERIODS_LAG_LIMIT % sizeof(uint64_t) == 0, "flags are read eight at a time");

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

/// Returns how many lags it wrote. Few lags are peaks, so it skips them eight at a time.
VECTORISED static uint32_t find_peaks(const Job* job, const float* curve, uint32_t* lags) {
  uint8_t is_peak[PERIODS_LAG_LIMIT] = {0};
  const size_t first = job->periods.first_lag;
  const size_t end = job->periods.last_lag + 1;
#pragma omp simd
  for (size_t lag = first; lag < end; ++lag) {
    const float top = curve[lag];
    is_peak[lag] = (top > LOWEST_PEAK) & (top > curve[lag - 1]) & (top >= curve[lag + 1]);
  }
  uint32_t count = 0;
  for (uint32_t lag = 0; lag < end; lag += sizeof(uint64_t)) {
    uint64_t flags = 0;
    memcpy(&flags, &is_peak[lag], sizeof flags);
    for (flags = le64toh(flags); flags && count < MAX_PERIODS; flags &= flags - 1) {
      lags[count++] = lag + (uint32_t)__builtin_ctzll(flags) / 8;
    }
  }
  return count;
}

/// Finds the top of the polynomial through each column of `y`. A parabola is cents off for short
/// lags.
VECTORISED static void place_peaks(float y[NEIGHBOURHOOD][PEAK_GROUP], float* offsets,
                                   float* heights) {
#pragma omp simd
  for (size_t i = 0; i < PEAK_GROUP; ++i) {
    const float top = y[3][i];
    const float odd1 = y[4][i] - y[2][i];
    const float odd2 = y[5][i] - y[1][i];
    const float odd3 = y[6][i] - y[0][i];
    const float even1 = y[4][i] + y[2][i] - 2 * top;
    const float even2 = y[5][i] + y[1][i] - 2 * top;
    const float even3 = y[6][i] + y[0][i] - 2 * top;
    const float c1 = (45 * odd1 - 9 * odd2 + odd3) * (1.0F / 60);
    const float c2 = (270 * even1 - 27 * even2 + 2 * even3) * (1.0F / 360);
    const float c3 = (-13 * odd1 + 8 * odd2 - odd3) * (1.0F / 48);
    const float c4 = (-39 * even1 + 12 * even2 - even3) * (1.0F / 144);
    const float c5 = (5 * odd1 - 4 * odd2 + odd3) * (1.0F / 240);
    const float c6 = (15 * even1 - 6 * even2 + even3) * (1.0F / 720);
    float x = 0;
#pragma GCC unroll 3
    for (int step = 0; step < 3; ++step) {
      const float slope =
          c1 + x * (2 * c2 + x * (3 * c3 + x * (4 * c4 + x * (5 * c5 + x * 6 * c6))));
      const float bend = 2 * c2 + x * (6 * c3 + x * (12 * c4 + x * (20 * c5 + x * 30 * c6)));
      x -= slope / (bend < -1e-9F ? bend : -1e-9F);
      x = x < -0.6F ? -0.6F : x > 0.6F ? 0.6F : x;
    }
    offsets[i] = x;
    heights[i] = top + x * (c1 + x * (c2 + x * (c3 + x * (c4 + x * (c5 + x * c6)))));
  }
}

static void write_peaks(const float* curve, const uint32_t* lags, uint32_t count, Periods* found) {
  for (uint32_t first = 0; first < count; first += PEAK_GROUP) {
    const uint32_t in_group = count - first < PEAK_GROUP ? count - first : PEAK_GROUP;
    float y[NEIGHBOURHOOD][PEAK_GROUP] = {0};
    for (uint32_t i = 0; i < in_group; ++i) {
      for (uint32_t row = 0; row < NEIGHBOURHOOD; ++row) {
        y[row][i] = curve[lags[first + i] - PEAK_REACH + row];
      }
    }
    float offsets[PEAK_GROUP];
    float heights[PEAK_GROUP];
    place_peaks(y, offsets, heights);
    for (uint32_t i = 0; i < in_group; ++i) {
      found->peaks[first + i].lag = (float)lags[first + i] + offsets[i];
      found->peaks[first + i].height = heights[i];
    }
  }
  found->count = (float)count;
}

static void run(Workspace* space, const Job* job, const float* samples, float* results) {
  Periods* const found = (Periods*)results;
  float* const curve = correlate(space, job, samples, job->periods.length, PERIODS_FFT_SIZE, 1);
  found->energy = curve[0];
  normalise(job, samples, job->periods.last_lag + PEAK_REACH + 1, curve);
  uint32_t lags[MAX_PERIODS];
  write_peaks(curve, lags, find_peaks(job, curve, lags), found);
}

const CpuJob JOB_PERIODS_CPU = {.run = run};
