// JOB_CONSTANT_Q on the CPU.
#include "plugin/cpu/cpu_job.h"
#include "plugin/dsp/vectorise.h"
#include "plugin/jobs/constant_q_kernel.h"

#include <string.h>

/// One value for each point of a block. The kernel has only a float's alignment.
typedef float Lanes
    __attribute__((vector_size(KERNEL_LANES * sizeof(float)), aligned(sizeof(float))));

typedef struct {
  Lanes re;
  Lanes im;
} Points;

_Static_assert(sizeof(Points) == sizeof(KernelTap), "A tap is read as Points");

static const KernelBlock* blocks_of(const Job* job, const float* samples) {
  return (const KernelBlock*)&samples[job->constant_q.kernel];
}

/// Gives the bins of a frame of the job's length, up to the last that its kernel reads.
static void transform(Workspace* space, const Job* job, const float* samples, uint32_t input,
                      Bins* bins) {
  const size_t length = job->constant_q.length;
  const size_t stride = job->shape.size / length;
  memcpy(space->samples, &samples[input], length * sizeof(float));
  memset(&space->samples[length], 0, (job->shape.size - length) * sizeof(float));
  fft_forward(&space->fft, job->shape.size, space->samples, bins);
  for (size_t k = 1; stride > 1 && k <= length / 2; ++k) {
    bins->re[k] = bins->re[k * stride];
    bins->im[k] = bins->im[k * stride];
  }
  const KernelBlock last = blocks_of(job, samples)[job->constant_q.point_count / KERNEL_LANES - 1];
  for (size_t k = length / 2 + 1; k < (size_t)(last.first_bin + last.tap_count); ++k) {
    bins->re[k] = bins->re[length - k];
    bins->im[k] = -bins->im[length - k];
  }
}

/// Leaves each block's points in `sums`.
VECTORISED static void apply_kernel(const Job* job, const float* samples, const Bins* bins,
                                    Points* sums) {
  const KernelBlock* const blocks = blocks_of(job, samples);
  const float scale = 1 / (float)job->constant_q.length;
  for (size_t b = 0; b < job->constant_q.point_count / KERNEL_LANES; ++b) {
    const Points* const taps =
        (const Points*)&samples[job->constant_q.kernel + (uint32_t)blocks[b].first_tap];
    const float* const re = &bins->re[(uint32_t)blocks[b].first_bin];
    const float* const im = &bins->im[(uint32_t)blocks[b].first_bin];
    Points of_re = {0}; // Four sums, so that no addition waits for the one before
    Points of_im = {0};
    for (size_t i = 0, count = (uint32_t)blocks[b].tap_count; i < count; ++i) {
      of_re.re += re[i] * taps[i].re;
      of_re.im += re[i] * taps[i].im;
      of_im.re += im[i] * taps[i].re;
      of_im.im += im[i] * taps[i].im;
    }
    sums[b].re = scale * (of_re.re - of_im.im);
    sums[b].im = scale * (of_re.im + of_im.re);
  }
}

/// The power of left_gain · left + right_gain · right.
VECTORISED static void store_plane(const Points* left, float left_gain, const Points* right,
                                   float right_gain, size_t block_count, float* results) {
  for (size_t b = 0; b < block_count; ++b) {
    const Lanes re = left_gain * left[b].re + right_gain * right[b].re;
    const Lanes im = left_gain * left[b].im + right_gain * right[b].im;
    ((Lanes*)results)[b] = re * re + im * im;
  }
}

static void run(Workspace* space, const Job* job, const float* samples, float* results) {
  static const float gains[PLANE_COUNT][2] = {[PLANE_LEFT] = {1, 0},
                                              [PLANE_RIGHT] = {0, 1},
                                              [PLANE_MID] = {0.5F, 0.5F},
                                              [PLANE_SIDE] = {0.5F, -0.5F}};
  const size_t count = job->constant_q.point_count;
  Points* const left = (Points*)space->other_bins.re;
  Points* const right = job->shape.stereo ? (Points*)space->other_bins.im : left;
  transform(space, job, samples, job->input, &space->bins);
  apply_kernel(job, samples, &space->bins, left);
  if (job->shape.stereo) {
    transform(space, job, samples, job->right, &space->bins);
    apply_kernel(job, samples, &space->bins, right);
  }
  for (size_t plane = 0; plane < (job->shape.stereo ? PLANE_COUNT : 1); ++plane) {
    store_plane(left, gains[plane][0], right, gains[plane][1], count / KERNEL_LANES,
                &results[plane * count]);
  }
}

const CpuJob JOB_CONSTANT_Q_CPU = {.run = run};
