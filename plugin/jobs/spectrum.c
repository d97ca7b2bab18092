// The jobs that give planes of one value for each bin.
#include "plugin/jobs/tapered.h"

static uint32_t two_planes(uint32_t size) {
  return 2 * bin_count(size);
}

static uint32_t four_planes(uint32_t size) {
  return 4 * bin_count(size);
}

static bool spectra_agree(const Job* job, const float* got, const float* expected) {
  const uint32_t bins = bin_count(job->shape.size);
  const uint32_t planes = job_result_count(job->shape) / bins;
  // What an error of one part in the bin's value does to the phase, the frequency and the time
  const float units[] = {0, 1, job->frame.bin_hz, (float)job->shape.size};
  bool agree = true;
  for (uint32_t k = 0; k < bins; ++k) {
    const float magnitude = exp10f(expected[k] / 20);
    agree = agree && is_near(exp10f(got[k] / 20), magnitude, JOB_TOLERANCE);
    for (uint32_t plane = 1; plane < planes && plane < sizeof units / sizeof *units; ++plane) {
      float error = got[plane * bins + k] - expected[plane * bins + k];
      error = plane == 1 ? remainderf(error, (float)(2 * M_PI)) : error;
      agree = agree && isfinite(error) &&
              (magnitude < 0.01F || fabsf(error) <= 100 * JOB_TOLERANCE * units[plane]);
    }
  }
  return agree;
}

const JobType JOB_MAGNITUDE_TYPE = {
    .name = "magnitude",
    .sizes = EVERY_FFT_SIZE,
    .has_stereo = true,
    .table = &TAPER_TABLE,
    .result_count = bin_count,
    .make_example = tapered_make_example,
    .agrees = spectra_agree,
};

const JobType JOB_PHASE_TYPE = {
    .name = "phase",
    .sizes = EVERY_FFT_SIZE,
    .has_stereo = true,
    .table = &TAPER_TABLE,
    .result_count = two_planes,
    .make_example = tapered_make_example,
    .agrees = spectra_agree,
};

const JobType JOB_REASSIGNED_TYPE = {
    .name = "reassigned",
    .sizes = EVERY_FFT_SIZE,
    .has_stereo = true,
    .table = &TAPER_TABLE,
    .result_count = four_planes,
    .scratch_count = bin_count,
    .make_example = tapered_make_example,
    .agrees = spectra_agree,
};
