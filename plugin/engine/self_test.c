#include "plugin/engine/self_test.h"

#include "plugin/cpu/backend.h"
#include "plugin/dsp/pages.h"

#include <math.h>

/// An odd number, so that a workgroup with several teams has some to spare.
enum { JOB_COUNT = 3, JOB_SPACING = 38 };

/// Of the largest value. Sound drivers stay within a hundredth of this.
#define TOLERANCE 1e-4F

/// A low note with a few harmonics, over noise that gives every bin a level.
static void fill_batch(Batch* batch, JobShape shape) {
  const uint32_t length = shape.size + JOB_COUNT * JOB_SPACING;
  batch->load = (BatchLoad){0};
  batch_reserve_samples(batch, MAX_CHANNELS * length);
  uint32_t noise = 1;
  for (uint32_t i = 0; i < MAX_CHANNELS * length; ++i) {
    const double angle = 2 * M_PI * i / 41.3;
    noise = noise * 1664525 + 1013904223;
    batch->samples[i] = (float)(0.4 * sin(angle) + 0.1 * sin(2 * angle) + ldexp(noise, -37));
  }
  for (uint32_t i = 0; i < JOB_COUNT; ++i) {
    Job job = {.shape = shape, .input = i * JOB_SPACING, .right = length + i * JOB_SPACING};
    if (shape.kind == JOB_PERIODS) {
      job.periods.length = 320;
      job.periods.first_lag = PEAK_REACH;
      job.periods.last_lag = 140;
    } else {
      job.frame.taper = (TaperShape)i;
      job.frame.bin_hz = 48000 / (float)shape.size;
      job.frame.quant_bits = 8;
    }
    batch_add_job(batch, job);
  }
}

static bool is_near(float got, float expected, float tolerance) {
  return fabsf(got - expected) <= tolerance; // False for NaN
}

static bool spectra_agree(const Job* job, const float* got, const float* expected) {
  const uint32_t bins = job->shape.size / 2 + 1;
  const uint32_t planes = job_result_count(job->shape) / bins;
  // What an error of one part in the bin's value does to the phase, the frequency and the time
  const float units[] = {0, 1, job->frame.bin_hz, (float)job->shape.size};
  bool agree = true;
  for (uint32_t k = 0; k < bins; ++k) {
    const float magnitude = exp10f(expected[k] / 20);
    agree = agree && is_near(exp10f(got[k] / 20), magnitude, TOLERANCE);
    for (uint32_t plane = 1; plane < planes && plane < sizeof units / sizeof *units; ++plane) {
      float error = got[plane * bins + k] - expected[plane * bins + k];
      error = plane == 1 ? remainderf(error, (float)(2 * M_PI)) : error;
      agree = agree && isfinite(error) &&
              (magnitude < 0.01F || fabsf(error) <= 100 * TOLERANCE * units[plane]);
    }
  }
  return agree;
}

static bool results_agree(const Job* job, const float* got, const float* expected) {
  const JobKind kind = job->shape.kind;
  if (kind != JOB_AUTOCORRELATION && kind != JOB_METERS && kind != JOB_PERIODS) {
    return spectra_agree(job, got, expected);
  }
  const uint32_t count = kind == JOB_PERIODS ? 2 + 2 * (uint32_t)((const Periods*)expected)->count
                                             : job_result_count(job->shape);
  bool agree = true;
  for (uint32_t i = 0; i < count; ++i) {
    const float scale = kind == JOB_AUTOCORRELATION ? expected[0] : 10 * fabsf(expected[i]) + 1e-3F;
    agree = agree && is_near(got[i], expected[i], TOLERANCE * scale);
  }
  return agree;
}

static const char* compare(VulkanBackend* vulkan, CpuBackend* cpu, const Batch* batch,
                           double timeout_seconds) {
  vulkan_backend_submit(vulkan, 0, batch);
  const float* const expected = cpu_backend_run(cpu, batch);
  const float* const got = vulkan_backend_wait(vulkan, 0, timeout_seconds);
  if (!got) {
    return vulkan_backend_failure(vulkan);
  }
  for (const Job* job = batch->jobs; job < &batch->jobs[JOB_COUNT]; ++job) {
    if (!results_agree(job, &got[job->output], &expected[job->output])) {
      return "the Vulkan driver gave wrong results in the self-test";
    }
  }
  return NULL;
}

const char* self_test(VulkanBackend* vulkan, JobShape shape, double timeout_seconds) {
  Batch* const batch = pages_new(sizeof *batch);
  CpuBackend* const cpu = cpu_backend_new();
  const char* failure = "there was no memory for the Vulkan self-test";
  if (batch && cpu) {
    fill_batch(batch, shape);
    failure = compare(vulkan, cpu, batch, timeout_seconds);
  }
  cpu_backend_free(cpu);
  pages_free(batch, sizeof *batch);
  return failure;
}
