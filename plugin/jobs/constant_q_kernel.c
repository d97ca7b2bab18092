#include "plugin/jobs/constant_q_kernel.h"

#include <complex.h>
#include <math.h>
#include <string.h>

/// A sharp end to the kernel would ring in time, so it fades over this many cycles.
#define FADE_CYCLES 2.0

typedef struct {
  double bin;
  double length;
} Point;

static Point point_at(const KernelPlan* plan, uint32_t index) {
  const double bin = plan->first_bin * exp2((double)index / plan->per_octave);
  return (Point){bin, fmin(plan->cycles / bin, plan->longest)};
}

/// A Hann taper's spectrum, `cycles` from its middle.
static double hann_response(double cycles) {
  const double distance = fabs(cycles);
  if (distance < 1e-7 || fabs(distance - 1) < 1e-7) {
    return distance < 0.5 ? 1 : 0.5;
  }
  return sin(M_PI * distance) / (M_PI * distance * (1 - distance * distance));
}

static double fade(double cycles) {
  const double left = (KERNEL_REACH - fabs(cycles)) / FADE_CYCLES;
  return left >= 1 ? 1 : left <= 0 ? 0 : 0.5 - 0.5 * cos(M_PI * left);
}

/// Takes from `weights` as much of `shape` as makes Σ weight · measure come to 0.
static void cancel(double complex* weights, const double* shape, const double* measure,
                   uint32_t count) {
  double complex excess = 0;
  double unit = 0;
  for (uint32_t i = 0; i < count; ++i) {
    excess += weights[i] * measure[i];
    unit += shape[i] * measure[i];
  }
  for (uint32_t i = 0; i < count; ++i) {
    weights[i] -= excess / unit * shape[i];
  }
}

/// Fills one lane of the taps for `count` bins from `first_bin` on.
static void fill_lane(Point point, double first_bin, uint32_t count, uint32_t lane,
                      KernelTap* taps) {
  double complex weights[KERNEL_MAX_TAPS];
  double cycles[KERNEL_MAX_TAPS] = {0};
  double ones[KERNEL_MAX_TAPS] = {0};
  double fades[KERNEL_MAX_TAPS] = {0};
  double ramp[KERNEL_MAX_TAPS] = {0};
  for (uint32_t i = 0; i < count; ++i) {
    cycles[i] = (first_bin + i - point.bin) * point.length;
    ones[i] = 1;
    fades[i] = fade(cycles[i]);
    ramp[i] = fades[i] * cycles[i];
    // Half of a sine is in its mirror image. The turn moves the taper's end to the frame's.
    weights[i] = 2 * hann_response(cycles[i]) * fades[i] * cexp(-I * M_PI * cycles[i]);
  }
  // Far sines leak in unless the taper's slope and height are 0 at the frame's edge.
  cancel(weights, ramp, cycles, count);
  cancel(weights, fades, ones, count);
  for (uint32_t i = 0; i < count; ++i) {
    taps[i].re[lane] = (float)creal(weights[i]);
    taps[i].im[lane] = (float)cimag(weights[i]);
  }
}

/// Writes the taps of `count` points from `first` on, and says which bins they are for.
static KernelBlock build_block(const KernelPlan* plan, uint32_t first, uint32_t count,
                               KernelTap* taps) {
  const Point bottom = point_at(plan, first);
  const Point top = point_at(plan, first + count - 1);
  const double first_bin = ceil(bottom.bin - KERNEL_REACH / bottom.length);
  const uint32_t tap_count = (uint32_t)(floor(top.bin + KERNEL_REACH / top.length) - first_bin) + 1;
  memset(taps, 0, tap_count * sizeof *taps);
  for (uint32_t lane = 0; lane < count; ++lane) {
    fill_lane(point_at(plan, first + lane), first_bin, tap_count, lane, taps);
  }
  return (KernelBlock){.first_bin = (float)first_bin, .tap_count = (float)tap_count};
}

uint32_t kernel_build(const KernelPlan* plan, float* kernel) {
  enum {
    BLOCK_FLOATS = sizeof(KernelBlock) / sizeof(float),
    TAP_FLOATS = sizeof(KernelTap) / sizeof(float),
  };
  uint32_t size = kernel_padded_points(plan->point_count) / KERNEL_LANES * BLOCK_FLOATS;
  for (uint32_t first = 0; first < plan->point_count; first += KERNEL_LANES) {
    const uint32_t left = plan->point_count - first;
    KernelBlock block = build_block(plan, first, left < KERNEL_LANES ? left : KERNEL_LANES,
                                    (KernelTap*)&kernel[size]);
    block.first_tap = (float)size;
    memcpy(&kernel[(size_t)(first / KERNEL_LANES) * BLOCK_FLOATS], &block, sizeof block);
    size += (uint32_t)block.tap_count * TAP_FLOATS;
  }
  return size;
}
