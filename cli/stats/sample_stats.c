#include "cli/stats/sample_stats.h"

#include "cli/stats/lanes.h"
#include "plugin/protocol/ports.h"

#include <math.h>

const unsigned QUANT_DEPTHS[QUANT_DEPTH_COUNT] = {4, 6, 8, 10, 12, 16, 24};

/// Sums stay in floats for this many samples, which loses less than 0.001 dB.
enum { RUN_SAMPLES = 2048 };

void samples_sanitise(float* samples, size_t count) {
  IntLanes all_fine = ~(IntLanes){0};
  for (size_t i = 0; i < count; i += LANES) {
    all_fine &= lanes_abs(lanes_load(samples + i, count - i)) <= LARGEST_SAMPLE;
  }
  if (!(all_fine[0] & all_fine[1] & all_fine[2] & all_fine[3])) {
    for (size_t i = 0; i < count; ++i) {
      samples[i] = fabsf(samples[i]) <= LARGEST_SAMPLE ? samples[i] : 0;
    }
  }
}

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
static FloatLanes rounding_error(FloatLanes values, float shift_steps, unsigned bits) {
  const float shift = 2 * shift_steps / (float)(1U << bits);
  return values - ((values + shift) - shift);
}

static void add_run(SampleStats* stats, const float* samples, size_t count) {
  FloatLanes errors[QUANT_DEPTH_COUNT] = {0};
  FloatLanes energy = {0};
  FloatLanes peak = {0};
  for (size_t i = 0; i < count; i += LANES) {
    const FloatLanes size = lanes_abs(lanes_load(samples + i, count - i));
    const IntLanes is_higher = size > peak;
    peak = (FloatLanes)(((IntLanes)size & is_higher) | ((IntLanes)peak & ~is_higher));
    energy += size * size;
    // Each grid holds the coarsest, so what that leaves has the same errors, and is small enough
    // for the finest to shift.
    const FloatLanes rest = rounding_error(size, 0x1p23F, QUANT_DEPTHS[0]);
    errors[0] += rest * rest;
#pragma GCC unroll 8
    for (size_t depth = 1; depth < QUANT_DEPTH_COUNT; ++depth) {
      const FloatLanes error = rounding_error(rest, 0x3p22F, QUANT_DEPTHS[depth]);
      errors[depth] += error * error;
    }
  }
  stats->energy += lanes_sum(energy);
  for (size_t depth = 0; depth < QUANT_DEPTH_COUNT; ++depth) {
    stats->error_energy[depth] += lanes_sum(errors[depth]);
  }
  for (size_t lane = 0; lane < LANES; ++lane) {
    stats->peak = fmaxf(stats->peak, peak[lane]);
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
  if (stats->energy == 0) {
    return 0;
  }
  return fmin(10 * log10(stats->energy / stats->error_energy[depth_index]), EXACT_SNR_DB);
}
