// The job that reduces a frame to the sums behind the meter ports.
#include "plugin/jobs/tapered.h"

enum { SUM_COUNT = sizeof(MeterSums) / sizeof(float) };

static uint32_t result_count(uint32_t size) {
  (void)size;
  return SUM_COUNT;
}

static bool sums_agree(const Job* job, const float* got, const float* expected) {
  (void)job;
  return job_values_agree(got, expected, SUM_COUNT);
}

static bool sums_are_plausible(const Job* job, const float* sums) {
  (void)job;
  bool plausible = true;
  for (uint32_t i = 0; i < SUM_COUNT; ++i) {
    plausible &= is_within(sums[i], 0, JOB_LARGEST_SUM);
  }
  return plausible;
}

const JobType JOB_METERS_TYPE = {
    .name = "meters",
    .sizes = EVERY_FFT_SIZE,
    .has_stereo = true,
    .table = &TAPER_TABLE,
    .result_count = result_count,
    .scratch_count = bin_count,
    .make_example = tapered_make_example,
    .agrees = sums_agree,
    .is_plausible = sums_are_plausible,
};
