#include "cli/stats/bandwidth.h"

#include "cli/report.h"
#include "cli/stats/lanes.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

enum {
  MAX_BINS = MAX_FFT_SIZE / 2 + 1,
  MAIN_LOBE_BINS = 3,
  SMOOTHING_BINS = 8, ///< In a short file, single bins of noise stray far above their mean
};

// Ratios of power.
#define DYNAMIC_RANGE 1e-10
#define NOISE_MARGIN 10  // Triangular dither alone triples the noise
#define LEAKAGE_MARGIN 8 // Allows for the mirror images at 0 and at half the rate

/// A window's side lobes, k bins from a tone, stay below an amplitude of slow / k + fast / k³.
static const struct {
  double noise_bins;
  double slow;
  double fast;
} WINDOWS[TAPER_COUNT] = {
    [TAPER_HANN] = {1.5, 0, 0.36},        [TAPER_PERIODIC_HANN] = {1.5, 0, 0.36},
    [TAPER_HAMMING] = {1.36, 0.05, 0.36}, [TAPER_BLACKMAN_HARRIS] = {2, 3e-4, 0},
    [TAPER_FLAT_TOP] = {3.77, 1e-3, 0},   [TAPER_RECTANGULAR] = {1, 0.32, 0},
};

struct Bandwidth {
  uint32_t fft_size;
  TaperShape window;
  uint64_t frame_count;
  double power_sums[MAX_BINS + LANES];
};

Bandwidth* bandwidth_new(uint32_t fft_size, TaperShape window) {
  Bandwidth* const bandwidth = or_exit(calloc(1, sizeof *bandwidth));
  bandwidth->fft_size = fft_size;
  bandwidth->window = window;
  return bandwidth;
}

void bandwidth_free(Bandwidth* bandwidth) {
  free(bandwidth);
}

/// To within 0.3 dB: read as an integer, a float is nearly its own logarithm.
static FloatLanes powers_of(FloatLanes levels_db) {
  const FloatLanes exponents = levels_db * (float)(M_LN10 / M_LN2 / 10) + 127;
  return (FloatLanes) __builtin_convertvector(exponents * 0x1p23F, IntLanes);
}

void bandwidth_add(Bandwidth* bandwidth, const float* magnitude_db) {
  const size_t bin_count = bandwidth->fft_size / 2 + 1;
  for (size_t bin = 0; bin < bin_count; bin += LANES) {
    const FloatLanes powers = powers_of(lanes_load(magnitude_db + bin, bin_count - bin));
    for (size_t lane = 0; lane < LANES; ++lane) {
      bandwidth->power_sums[bin + lane] += powers[lane];
    }
  }
  ++bandwidth->frame_count;
}

static double leakage_into(const Bandwidth* bandwidth, size_t bin) {
  const double slow = WINDOWS[bandwidth->window].slow;
  const double fast = WINDOWS[bandwidth->window].fast;
  double leakage = 0;
  for (size_t distance = MAIN_LOBE_BINS; distance <= bin; ++distance) {
    const double inverse = 1 / (double)distance;
    const double amplitude = (slow + fast * inverse * inverse) * inverse;
    leakage += bandwidth->power_sums[bin - distance] * amplitude * amplitude;
  }
  return leakage;
}

static bool is_content(const Bandwidth* bandwidth, size_t bin, double floor) {
  const double power = bandwidth->power_sums[bin];
  double nearby = 0;
  for (size_t below = 0; below < SMOOTHING_BINS && below <= bin; ++below) {
    nearby += bandwidth->power_sums[bin - below] / SMOOTHING_BINS;
  }
  return power > floor && nearby > floor && power > LEAKAGE_MARGIN * leakage_into(bandwidth, bin);
}

double bandwidth_hz(const Bandwidth* bandwidth, double sample_rate, double bits) {
  const size_t last_bin = bandwidth->fft_size / 2;
  double strongest = 0;
  for (size_t bin = 0; bin <= last_bin; ++bin) {
    strongest = fmax(strongest, bandwidth->power_sums[bin]);
  }
  // Rounding adds a variance of step² / 12, and a bin reads 4 / N of that for each bin of width.
  const double step = exp2(1 - bits);
  const double noise = step * step / 3 * WINDOWS[bandwidth->window].noise_bins /
                       bandwidth->fft_size * (double)bandwidth->frame_count;
  const double floor = fmax(NOISE_MARGIN * noise, DYNAMIC_RANGE * strongest);
  size_t bin = last_bin;
  for (; bin > 0 && !is_content(bandwidth, bin, floor); --bin) {
  }
  return (double)bin * sample_rate / bandwidth->fft_size;
}
