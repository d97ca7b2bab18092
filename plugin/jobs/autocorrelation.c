// The autocorrelation of a frame, with no taper and no wrap-around. It has no parameters.
#include "plugin/jobs/job_type.h"

static uint32_t lag_count(uint32_t size) {
  return size / 2;
}

/// The power spectrum of the frame padded to twice its size.
static uint32_t padded_bin_count(uint32_t size) {
  return size + 1;
}

static bool lags_agree(const Job* job, const float* got, const float* expected) {
  bool agree = true;
  for (uint32_t lag = 0; lag < lag_count(job->shape.size); ++lag) {
    agree &= is_near(got[lag], expected[lag], JOB_TOLERANCE * expected[0]);
  }
  return agree;
}

const JobType JOB_AUTOCORRELATION_TYPE = {
    .name = "autocorrelation",
    .sizes = EVERY_FFT_SIZE,
    .has_stereo = true,
    .result_count = lag_count,
    .scratch_count = padded_bin_count,
    .agrees = lags_agree,
};
