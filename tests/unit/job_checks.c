#include "tests/unit/job_checks.h"

#include "tests/support/frame_checks.h"
#include "tests/support/random.h"
#include "tests/support/signals.h"
#include "tests/support/testing.h"
#include "tests/support/textbook.h"

#include <string.h>

#define RATE 44100.0

bool is_real_shape(JobShape shape) {
  return shape.kind != JOB_PERIODS || shape.size == PERIODS_FFT_SIZE;
}

Batch* empty_batch(void) {
  static Batch batch;
  batch.load = (BatchLoad){0};
  return &batch;
}

static const Job* add_silent_job(Batch* batch, JobShape shape, TaperShape taper, Random* random) {
  // Spare samples, so that jobs start at every alignment that they may
  Job job = {.shape = shape, .input = batch_reserve_samples(batch, 2 * shape.size + 6)};
  job.right = job.input + shape.size + 2;
  memset(&batch->samples[job.input], 0, (2 * shape.size + 6) * sizeof(float));
  if (shape.kind == JOB_PERIODS) {
    job.input += random_below(random, 2);
    job.right += random_below(random, 2);
    job.periods.length = 288 + random_below(random, 40);
    job.periods.first_lag = PEAK_REACH + random_below(random, 20);
    job.periods.last_lag = PERIODS_LAG_LIMIT - PEAK_REACH - 1 - random_below(random, 40);
  } else {
    job.frame.taper = taper;
    job.frame.bin_hz = (float)(RATE / shape.size);
    job.frame.quant_bits = 2 + random_below(random, 23);
  }
  batch_add_job(batch, job);
  return &batch->jobs[batch->load.jobs - 1];
}

void add_test_job(Batch* batch, JobShape shape, TaperShape taper, uint64_t seed) {
  Random random = {seed};
  const Job* const job = add_silent_job(batch, shape, taper, &random);
  const double cycles_per_sample = random_between(&random, 0.02, 0.1);
  for (int c = 0; c < MAX_CHANNELS; ++c) {
    float* const samples = &batch->samples[c ? job->right : job->input];
    for (uint32_t i = 0; i < shape.size; ++i) {
      samples[i] = 0.02F;
    }
    signal_add_sine(samples, shape.size, cycles_per_sample, c ? -0.3 : 0.7);
    signal_add_sine(samples, shape.size, random_between(&random, 0.1, 0.2), 0.05);
    signal_add_noise(samples, shape.size, 0.01, random_bits(&random));
  }
}

Batch* batch_of_shape(JobShape shape) {
  Batch* const batch = empty_batch();
  Random random = {job_shape_index(shape)};
  for (TaperShape taper = 0; taper < TAPER_COUNT; ++taper) {
    add_test_job(batch, shape, taper, random_bits(&random));
  }
  const Job* const pure = add_silent_job(batch, shape, TAPER_HANN, &random);
  signal_add_sine(&batch->samples[pure->input], shape.size, random_between(&random, 0.02, 0.1), 1);
  add_silent_job(batch, shape, TAPER_HANN, &random);
  return batch;
}

static void assert_planes(const Job* job, const float* left, const float* right, const float* got) {
  const size_t bins = job->shape.size / 2 + 1;
  const bool is_reassigned = job->shape.kind == JOB_REASSIGNED;
  const SpectrumFrame frame = {job->shape.size,
                               (float)RATE,
                               got,
                               job->shape.kind == JOB_MAGNITUDE ? NULL : &got[bins],
                               is_reassigned ? &got[2 * bins] : NULL,
                               is_reassigned ? &got[3 * bins] : NULL};
  assert_spectrum(&frame, left, right, job->frame.taper, job->input);
}

/// The bands that are narrow enough to sum here. The tests of the ports have the others.
static void assert_bands(const Job* job, const TextbookFrame* frame, const MeterSums* got) {
  for (int band = 0; band < BAND_COUNT; ++band) {
    const double low_bins = ldexp(1000 * M_SQRT1_2, band - 5) * job->shape.size / RATE;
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
                          const MeterSums* got) {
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

/// McLeod's normalised square difference.
static double likeness(const float* left, const float* right, uint32_t length, uint32_t lag) {
  const double ends = textbook_lag(left, right, length - lag, 0) +
                      textbook_lag(&left[lag], right ? &right[lag] : NULL, length - lag, 0);
  return 2 * textbook_lag(left, right, length, lag) / ends;
}

static void assert_periods(const Job* job, const float* left, const float* right,
                           const Periods* got) {
  const uint32_t length = job->periods.length;
  const double energy = textbook_lag(left, right, length, 0) * (right ? 2 : 1);
  assert_near(got->energy, energy, 1e-5 * energy);
  uint32_t count = 0;
  for (uint32_t lag = job->periods.first_lag; lag <= job->periods.last_lag; ++lag) {
    const double before = likeness(left, right, length, lag - 1);
    const double top = likeness(left, right, length, lag);
    const double after = likeness(left, right, length, lag + 1);
    if (top > LOWEST_PEAK && top > before && top >= after) {
      // Near a parabola's, since these peaks are wide
      const double offset = (after - before) / (4 * top - 2 * (after + before));
      assert_near(got->peaks[count].lag, lag + offset, 0.1);
      assert_near(got->peaks[count].height, top + offset * (after - before) / 4, 0.005);
      ++count;
    }
  }
  assert_near(got->count, count, 0);
}

void assert_results(const Batch* batch, const float* results) {
  assert_non_null(results);
  for (const Job* job = batch->jobs; job < &batch->jobs[batch->load.jobs]; ++job) {
    const float* const left = &batch->samples[job->input];
    const float* const right = job->shape.stereo ? &batch->samples[job->right] : NULL;
    const float* const got = &results[job->output];
    if (job->shape.kind == JOB_AUTOCORRELATION) {
      assert_autocorrelation(got, left, right, job->shape.size, job->input);
    } else if (job->shape.kind == JOB_METERS) {
      assert_meters(job, left, right, (const MeterSums*)got);
    } else if (job->shape.kind == JOB_PERIODS) {
      assert_periods(job, left, right, (const Periods*)got);
    } else {
      assert_planes(job, left, right, got);
    }
  }
}
