// The textbook's results for JOB_CONSTANT_Q: its kernel on a direct Fourier sum. Whether kernels
// give a constant-Q spectrum is for test_constant_q.c.
#include "plugin/jobs/constant_q_kernel.h"
#include "tests/support/testing.h"
#include "tests/unit/job_checks.h"

#include <complex.h>

/// -130 dBFS, and a float's own rounding.
#define TOLERANCE 5e-7

static void fourier_sums(const float* samples, uint32_t length, double complex* bins) {
  for (uint32_t k = 0; k < length * 3 / 4; ++k) {
    const double complex turn = cexp(-2 * M_PI * I * k / length);
    bins[k] = 0;
    for (uint32_t n = length; n-- > 0;) {
      bins[k] = bins[k] * turn + samples[n];
    }
  }
}

static double complex point_of(const float* kernel, uint32_t point, const double complex* bins) {
  const KernelBlock block = ((const KernelBlock*)kernel)[point / KERNEL_LANES];
  const KernelTap* const taps = (const KernelTap*)&kernel[(size_t)block.first_tap];
  double complex sum = 0;
  for (size_t i = 0; i < (size_t)block.tap_count; ++i) {
    sum += bins[(size_t)block.first_bin + i] *
           (taps[i].re[point % KERNEL_LANES] + I * taps[i].im[point % KERNEL_LANES]);
  }
  return sum;
}

static void assert_powers(const Job* job, const float* left, const float* right, const float* got) {
  const ConstantQParameters given = job->constant_q;
  const float* const kernel = left - job->input + given.kernel;
  double complex left_bins[CONSTANT_Q_MOST_SIZE];
  double complex right_bins[CONSTANT_Q_MOST_SIZE];
  fourier_sums(left, given.length, left_bins);
  fourier_sums(right ? right : left, given.length, right_bins);
  for (uint32_t point = 0; point < given.point_count; ++point) {
    const double complex l = point_of(kernel, point, left_bins) / given.length;
    const double complex r = point_of(kernel, point, right_bins) / given.length;
    const double complex planes[PLANE_COUNT] = {l, r, (l + r) / 2, (l - r) / 2};
    for (uint32_t plane = 0; plane < (right ? PLANE_COUNT : 1); ++plane) {
      assert_near(sqrtf(got[plane * given.point_count + point]), cabs(planes[plane]), TOLERANCE);
    }
  }
}

const JobCheck JOB_CONSTANT_Q_CHECK = {NULL, assert_powers};
