#include "cli/summary/sample_stats.h"

#include "cli/summary/vectors.h"
#include "plugin/dsp/snr.h"

#include <math.h>

const unsigned QUANT_DEPTHS[QUANT_DEPTH_COUNT] = {4, 6, 8, 10, 12, 16, 24};

/// Sums stay in floats for this many samples, which loses less than 0.001 dB.
enum { RUN_SAMPLES = 2048 };

static void count_levels(SampleStats* stats, const float* samples, size_t count) {
  for (size_t i = 0; i < count && stats->level_count <= FEW_LEVELS; ++i) {
    unsigned level = 0;
    for (; level < stats->level_count && stats->levels[level] != samples[i]; ++level) {
    }
    if (level == stats->level_count) {
      stats->levels[stats->level_count++] = samples[i];
    }
  }
}

/// Adding a number whose last bit is worth one step, and taking it away, rounds to a step.
static FloatVector rounding_error(FloatVector values, float shift_steps, unsigned bits) {
  const float shift = 2 * shift_steps / (float)(1U << bits);
  return values - ((values + shift) - shift);
}

static void add_run(SampleStats* stats, const float* samples, size_t count) {
  FloatVector errors[QUANT_DEPTH_COUNT] = {0};
  FloatVector energy = {0};
  FloatVector peak = {0};
  for (size_t i = 0; i < count; i += VECTOR_FLOATS) {
    const FloatVector size = vector_abs(vector_load(samples + i, count - i));
    const IntVector is_higher = size > peak;
    peak = (FloatVector)(((IntVector)size & is_higher) | ((IntVector)peak & ~is_higher));
    energy += size * size;
    // Each grid holds the coarsest, so what that leaves has the same errors, and is small enough
    // for the finest to shift.
    const FloatVector rest = rounding_error(size, 0x1p23F, QUANT_DEPTHS[0]);
    errors[0] += rest * rest;
#pragma GCC unroll 8
    for (size_t depth = 1; depth < QUANT_DEPTH_COUNT; ++depth) {
      const FloatVector error = rounding_error(rest, 0x3p22F, QUANT_DEPTHS[depth]);
      errors[depth] += error * error;
    }
  }
  stats->energy += vector_sum(energy);
  for (size_t depth = 0; depth < QUANT_DEPTH_COUNT; ++depth) {
    stats->error_energy[depth] += vector_sum(errors[depth]);
  }
  for (size_t element = 0; element < VECTOR_FLOATS; ++element) {
    stats->peak = fmaxf(stats->peak, peak[element]);
  }
}

void sample_stats_add(SampleStats* stats, const float* samples, size_t count) {
  count_levels(stats, samples, count);
  for (size_t start = 0; start < count; start += RUN_SAMPLES) {
    add_run(stats, samples + start, count - start < RUN_SAMPLES ? count - start : RUN_SAMPLES);
  }
}

double sample_stats_peak_db(const SampleStats* stats) {
  return fmax(20 * log10((double)stats->peak), SILENCE_DB);
}

double sample_stats_snr_db(const SampleStats* stats, size_t depth_index) {
  return snr_db(stats->energy, stats->error_energy[depth_index]);
}
