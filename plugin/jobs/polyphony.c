// What each key's part of the spectrum looks like, from which several notes at once are told.
#include "plugin/jobs/job_type.h"

#include <stddef.h>

/// Traits are of the order of 1. The tests hold both back ends to a tenth of this.
#define TRAIT_TOLERANCE 0.02F

const PolyView POLY_VIEWS[POLY_VIEW_COUNT] = {
    {5 * POLY_HOP, false}, {POLY_HOP, false}, {5 * POLY_HOP, true}, {2 * POLY_HOP, true}, {0, true},
};

// clang-format off
const PolyLayer POLY_LAYERS[POLY_LAYER_COUNT] = {
  // The shapes of peaks, and how they change
  {POLY_NARROW, POLY_NARROW, POLY_ROWS, false, 3, {-1, 0, 1}},
  // The key's harmonics, and those of the notes whose harmonic it may be
  {POLY_NARROW, POLY_WIDE, POLY_KEYS, false, 14,
   {-24, -19, -12, -5, 0, 7, 12, 19, 24, 28, 31, 34, 36, 38}},
  {POLY_WIDE, POLY_NARROW, POLY_KEYS, false, 1, {0}},
  // The keys that it may be mistaken for
  {POLY_NARROW, POLY_WIDE, POLY_KEYS, true, 12, {-28, -24, -19, -12, -7, -2, -1, 0, 1, 2, 12, 19}},
};
// clang-format on

static const int16_t WEIGHTS[] = {
#include "plugin/jobs/polyphony_weights.inc"
};
enum { WEIGHT_COUNT = sizeof WEIGHTS / sizeof *WEIGHTS };

static uint32_t table_count(uint32_t size) {
  (void)size;
  return sizeof(PolyTable) / sizeof(float) + WEIGHT_COUNT;
}

/// Hann's, at the end of the FFT's samples, and scaled so that a full-scale sine has magnitude 1.
static void fill_taper(float taper[POLY_FFT_SIZE], int length) {
  for (int i = 0; i < length; ++i) {
    taper[POLY_FFT_SIZE - length + i] = (float)((2 - 2 * cos(2 * M_PI * i / length)) / length);
  }
}

static void fill_table(uint32_t size, float* floats) {
  PolyTable* const table = (PolyTable*)floats;
  fill_taper(table->tapers[0], POLY_FFT_SIZE);
  fill_taper(table->tapers[1], POLY_SHORT_TAPER);
  for (int point = 0; point < POLY_POINTS; ++point) {
    const double key = POLY_LOWEST_KEY + (point - 1.0) / POLY_ROW_POINTS;
    table->centres[point] = (float)(440 * exp2((key - 69) / 12) * size / POLY_RATE);
  }
  for (size_t i = 0; i < WEIGHT_COUNT; ++i) {
    table->weights[i] = POLY_WEIGHT_STEP * (float)WEIGHTS[i];
  }
}

static uint32_t input_count(uint32_t size) {
  (void)size;
  return POLY_SPAN;
}

static uint32_t result_count(uint32_t size) {
  (void)size;
  return sizeof(PolyFrame) / sizeof(float);
}

static uint32_t scratch_count(uint32_t size) {
  (void)size;
  return aligned_floats(POLY_VIEW_COUNT * POLY_POINTS);
}

static void make_example(Job* job, uint32_t variant, Batch* batch) {
  (void)batch;
  job->polyphony.tuning_ratio = 0.9F + 0.05F * (float)(variant % 4);
}

static bool frames_agree(const Job* job, const float* got, const float* expected) {
  const float power_tolerance = 10 * JOB_TOLERANCE * ((const PolyFrame*)expected)->strongest_power;
  bool agree = true;
  for (uint32_t i = 0; i < result_count(job->shape.size); ++i) {
    agree &=
        is_near(got[i], expected[i], i < POLY_WIDE * POLY_KEYS ? TRAIT_TOLERANCE : power_tolerance);
  }
  return agree;
}

static bool frame_is_plausible(const Job* job, const float* results) {
  bool plausible = true;
  for (uint32_t i = 0; i < result_count(job->shape.size); ++i) {
    plausible &= is_within(results[i], 0, JOB_LARGEST_SUM);
  }
  return plausible;
}

static const JobTable TABLE = {table_count, fill_table};

const JobType JOB_POLYPHONY_TYPE = {
    .name = "polyphony",
    .sizes = POLY_FFT_SIZE,
    .has_stereo = true,
    .table = &TABLE,
    .input_count = input_count,
    .result_count = result_count,
    .scratch_count = scratch_count,
    .make_example = make_example,
    .agrees = frames_agree,
    .is_plausible = frame_is_plausible,
};
