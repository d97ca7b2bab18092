#include "tests/bench/kernels/workload.h"

#include "plugin/pitch/bands.h"
#include "tests/support/signals.h"

#include <stdlib.h>

enum { DEFAULT_SIZE = 4096, PITCH_STEPS_IN_HOP = 2 };

Batch* workload_new(void) {
  Batch* const batch = calloc(1, sizeof *batch);
  signal_add_noise(batch->samples, BATCH_MAX_SAMPLES, 0.1, 1);
  return batch;
}

static Job frame_job(JobKind kind, uint32_t size, uint32_t input) {
  return (Job){.shape = {kind, size, false},
               .input = input,
               .frame = {TAPER_HANN, 48000.0F / (float)size, 16}};
}

void workload_of_columns(Batch* batch, uint32_t size, uint32_t count, uint32_t hop) {
  batch->load = (BatchLoad){.samples = (count - 1) * hop + size};
  for (uint32_t frame = 0; frame < count; ++frame) {
    batch_add_job(batch, frame_job(JOB_MAGNITUDE, size, frame * hop));
  }
}

void workload_of_instances(Batch* batch, uint32_t count) {
  batch->load = (BatchLoad){0};
  for (uint32_t instance = 0; instance < count; ++instance) {
    const uint32_t frame = batch_reserve_samples(batch, DEFAULT_SIZE);
    batch_add_job(batch, frame_job(JOB_MAGNITUDE, DEFAULT_SIZE, frame));
    batch_add_job(batch, frame_job(JOB_METERS, DEFAULT_SIZE, frame));
    for (int i = 0; i < PITCH_STEPS_IN_HOP * PITCH_BAND_COUNT; ++i) {
      const PitchBand* const band = &PITCH_BANDS[i % PITCH_BAND_COUNT];
      const uint32_t last_lag = (uint32_t)(pitch_band_rate(band) / band->lowest_hz);
      batch_add_job(batch, (Job){.shape = {JOB_PERIODS, PERIODS_FFT_SIZE, false},
                                 .input = batch_reserve_samples(batch, band->length),
                                 .peaks = {band->length, PEAK_REACH, last_lag}});
    }
  }
}
