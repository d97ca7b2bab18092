// The powers of one frame's constant-Q points.
#include "plugin/jobs/constant_q_kernel.h"
#include "plugin/jobs/job_type.h"

enum {
  EXAMPLE_LEAST_CYCLES = 16,
  EXAMPLE_MOST_CYCLES = 128,
  EXAMPLE_KERNEL_FLOATS = EXAMPLE_MOST_CYCLES * 3 / 2 / KERNEL_LANES * KERNEL_MAX_BLOCK_FLOATS,
};

static uint32_t result_count(uint32_t size) {
  (void)size;
  return PLANE_COUNT * CONSTANT_Q_MAX_POINTS;
}

static uint32_t own_result_count(const Job* job) {
  return (job->shape.stereo ? PLANE_COUNT : 1) * job->constant_q.point_count;
}

/// An octave that ends at a half, a quarter or an eighth of the rate. Some frames are padded.
static void make_example(Job* job, uint32_t variant, Batch* batch) {
  const uint32_t length = job->shape.size >> variant % 2;
  const uint32_t wanted = length / 4 >> variant % 3;
  const uint32_t cycles = wanted < EXAMPLE_LEAST_CYCLES  ? EXAMPLE_LEAST_CYCLES
                          : wanted > EXAMPLE_MOST_CYCLES ? EXAMPLE_MOST_CYCLES
                                                         : wanted;
  const KernelPlan plan = {.first_bin = cycles + 0.3,
                           .longest = 1,
                           .cycles = cycles,
                           .per_octave = cycles * 3 / 2,
                           .point_count = cycles * 3 / 2};
  const uint32_t size = kernel_build(&plan, &batch->samples[batch->load.samples]);
  job->constant_q =
      (ConstantQParameters){batch_reserve_samples(batch, size), length, plan.point_count};
}

static bool powers_agree(const Job* job, const float* got, const float* expected) {
  bool agree = true;
  for (uint32_t i = 0; i < own_result_count(job); ++i) {
    agree &= is_near(sqrtf(got[i]), sqrtf(expected[i]), JOB_TOLERANCE);
  }
  return agree;
}

/// Powers are kept in running means, where one bad value would stay.
static bool powers_are_plausible(const Job* job, const float* results) {
  bool plausible = true;
  for (uint32_t i = 0, count = own_result_count(job); i < count; ++i) {
    plausible &= is_within(results[i], 0, JOB_LARGEST_SUM);
  }
  return plausible;
}

const JobType JOB_CONSTANT_Q_TYPE = {
    .name = "constant-Q",
    .sizes = 2 * CONSTANT_Q_MOST_SIZE - CONSTANT_Q_LEAST_SIZE,
    .has_stereo = true,
    .result_count = result_count,
    .own_result_count = own_result_count,
    .make_example = make_example,
    .example_extra_samples = EXAMPLE_KERNEL_FLOATS,
    .agrees = powers_agree,
    .is_plausible = powers_are_plausible,
};
