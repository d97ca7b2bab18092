// The peaks of a stretch's normalised autocorrelation, from which the pitch is chosen.
#include "plugin/jobs/job_type.h"

static uint32_t result_count(uint32_t size) {
  (void)size;
  return sizeof(Periods) / sizeof(float);
}

static void make_example(Job* job, uint32_t variant, Batch* batch) {
  (void)batch;
  job->periods =
      (PeriodsParameters){.length = 320 - variant % 4, .first_lag = PEAK_REACH, .last_lag = 140};
}

static bool periods_agree(const Job* job, const float* got, const float* expected) {
  (void)job;
  return job_values_agree(got, expected, 2 + 2 * (uint32_t)((const Periods*)expected)->count);
}

static bool periods_are_plausible(const Job* job, const float* results) {
  (void)job;
  const Periods* const found = (const Periods*)results;
  bool plausible = is_within(found->count, 0, MAX_PERIODS);
  for (uint32_t i = 0; plausible && i < (uint32_t)found->count; ++i) {
    plausible = is_within(found->peaks[i].lag, 1, PERIODS_LAG_LIMIT) &&
                is_within(found->peaks[i].height, -JOB_LARGEST_SUM, JOB_LARGEST_SUM);
  }
  return plausible;
}

const JobType JOB_PERIODS_TYPE = {
    .name = "periods",
    .sizes = PERIODS_FFT_SIZE,
    .has_stereo = true,
    .result_count = result_count,
    .make_example = make_example,
    .agrees = periods_agree,
    .is_plausible = periods_are_plausible,
};
