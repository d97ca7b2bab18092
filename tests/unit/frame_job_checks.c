// The textbook's results for the jobs on a frame.
#include "tests/support/frame_checks.h"
#include "tests/support/testing.h"
#include "tests/support/textbook.h"
#include "tests/unit/job_checks.h"

static void vary(Job* job, Random* random) {
  job->frame.bin_hz = (float)(CHECK_RATE / job->shape.size);
  job->frame.quant_bits = 2 + random_below(random, 23);
}

static void assert_planes(const Job* job, const float* left, const float* right, const float* got) {
  const size_t bins = job->shape.size / 2 + 1;
  const bool is_reassigned = job->shape.kind == JOB_REASSIGNED;
  const SpectrumFrame frame = {job->shape.size,
                               (float)CHECK_RATE,
                               got,
                               job->shape.kind == JOB_MAGNITUDE ? NULL : &got[bins],
                               is_reassigned ? &got[2 * bins] : NULL,
                               is_reassigned ? &got[3 * bins] : NULL};
  assert_spectrum(&frame, left, right, job->frame.taper, job->input);
}

/// The bands that are narrow enough to sum here. The tests of the ports have the others.
static void assert_bands(const Job* job, const TextbookFrame* frame, const MeterSums* got) {
  for (int band = 0; band < BAND_COUNT; ++band) {
    const double low_bins = ldexp(1000 * M_SQRT1_2, band - 5) * job->shape.size / CHECK_RATE;
    if (low_bins * job->shape.size > 1 << 20) {
      return;
    }
    double power = 0;
    for (uint32_t bin = (uint32_t)ceil(low_bins); bin < 2 * low_bins && bin < job->shape.size / 2;
         ++bin) {
      power += pow(textbook_bin(frame, bin).magnitude, 2);
    }
    assert_near(sqrt((double)got->band_power[band]), sqrt(power), 1e-6 + 1e-5 * sqrt(power));
  }
}

static void assert_meters(const Job* job, const float* left, const float* right,
                          const float* results) {
  const MeterSums* const got = (const MeterSums*)results;
  const uint32_t size = job->shape.size;
  const int bits = (int)job->frame.quant_bits;
  const double energy = textbook_lag(left, right, size, 0);
  const double error = (textbook_quantisation_error(left, size, bits) +
                        textbook_quantisation_error(right ? right : left, size, bits)) /
                       2;
  // 0.0004 dB, which a plain running sum of 32768 floats needs
  assert_near(got->signal_energy, energy, 1e-4 * energy);
  assert_near(got->error_energy, error, 1e-4 * error);
  if (energy == 0) {
    assert_memory_equal(got, &(MeterSums){0}, sizeof *got);
    return;
  }
  TextbookFrame* const frame = textbook_frame_new(left, right, size, job->frame.taper);
  assert_in_range((uint32_t)got->peak_bin, 1, size / 2 - 1);
  for (uint32_t i = 0; i < 3; ++i) {
    const double magnitude = textbook_bin(frame, (uint32_t)got->peak_bin - 1 + i).magnitude;
    assert_near(sqrt((double)got->peak_power[i]), magnitude, 2e-6);
    assert_at_most(got->peak_power[i], got->peak_power[1]);
  }
  assert_true(got->peak_power[1] > 0.1); // Only the strong sine is
  assert_bands(job, frame, got);
  textbook_frame_free(frame);
}

static void assert_lags(const Job* job, const float* left, const float* right, const float* got) {
  assert_autocorrelation(got, left, right, job->shape.size, job->input);
}

const JobCheck JOB_MAGNITUDE_CHECK = {vary, assert_planes};
const JobCheck JOB_PHASE_CHECK = {vary, assert_planes};
const JobCheck JOB_REASSIGNED_CHECK = {vary, assert_planes};
const JobCheck JOB_AUTOCORRELATION_CHECK = {NULL, assert_lags};
const JobCheck JOB_METERS_CHECK = {vary, assert_meters};
