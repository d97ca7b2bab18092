#include "plugin/engine/plan.h"

#include "plugin/protocol/column.h"

enum {
  MAX_COLUMNS_A_SECOND = 130,
  MAX_COLUMN_BYTES_A_SECOND = 600000,
  LAG_CURVES_A_SECOND = 30,
  /// Half the queue is left for pitch, display messages and the unused end of the buffer.
  STEP_RESULT_BYTES = MESSAGE_QUEUE_BYTES * 3 / 8,
};

/// Holds two periods of the lowest default pitch.
#define LAG_CURVE_SECONDS 0.08
/// Bounds the pitch and display messages of one step.
#define LONGEST_STEP_SECONDS 0.35

static SpectrumDetail detail_needed(const Settings* settings) {
  return settings->send_display ? SPECTRUM_REASSIGNED : settings->send_spectrum;
}

static JobKind spectrum_kind(SpectrumDetail detail) {
  return detail == SPECTRUM_REASSIGNED ? JOB_REASSIGNED
         : detail == SPECTRUM_PHASE    ? JOB_PHASE
                                       : JOB_MAGNITUDE;
}

static uint32_t column_span(const Settings* settings, double sample_rate) {
  const double bytes = (double)(column_cell_count(settings->fft_size) * sizeof(ColumnCell));
  uint32_t span = settings->hop_samples;
  while (sample_rate / span > MAX_COLUMNS_A_SECOND ||
         bytes * sample_rate / span > MAX_COLUMN_BYTES_A_SECOND) {
    span *= 2;
  }
  return span;
}

static uint32_t lag_curve_size(double sample_rate) {
  uint32_t size = MIN_FFT_SIZE;
  while (size < LAG_CURVE_SECONDS * sample_rate && size < MAX_FFT_SIZE) {
    size *= 2;
  }
  return size;
}

Plan plan_make(const Settings* settings, double sample_rate) {
  const bool stereo = settings->source == SOURCE_BOTH;
  const Job frame = {
      .shape = {JOB_METERS, settings->fft_size, stereo},
      .frame = {settings->taper, (float)(sample_rate / settings->fft_size), settings->quant_bits},
  };
  Plan plan = {
      .settings = *settings,
      .channel_count = stereo ? 2 : 1,
      .meters = frame,
      .spectrum = frame,
      .autocorrelation = frame,
      .lag_curve = {.shape = {JOB_AUTOCORRELATION, lag_curve_size(sample_rate), stereo}},
      .has_spectrum = detail_needed(settings) != SPECTRUM_OFF,
      .column_span = column_span(settings, sample_rate),
      .lag_curve_span = (uint32_t)(sample_rate / LAG_CURVES_A_SECOND),
  };
  plan.spectrum.shape.kind = spectrum_kind(detail_needed(settings));
  plan.autocorrelation.shape.kind = JOB_AUTOCORRELATION;

  shape_set_add(&plan.shapes, plan.meters.shape);
  if (plan.has_spectrum) {
    shape_set_add(&plan.shapes, plan.spectrum.shape);
  }
  if (settings->send_autocorrelation) {
    shape_set_add(&plan.shapes, plan.autocorrelation.shape);
  }
  if (settings->send_display) {
    shape_set_add(&plan.shapes, plan.lag_curve.shape);
  }
  if (settings->track_pitch) {
    shape_set_add(&plan.shapes, (JobShape){JOB_PERIODS, PERIODS_FFT_SIZE, stereo});
  }
  return plan;
}

uint32_t plan_step_limit(const Settings* settings, double sample_rate) {
  const SpectrumDetail detail = detail_needed(settings);
  BatchLoad frame = {0};
  batch_load_add(&frame, (JobShape){spectrum_kind(detail), settings->fft_size, false},
                 detail != SPECTRUM_OFF);
  batch_load_add(&frame, (JobShape){JOB_AUTOCORRELATION, settings->fft_size, false},
                 settings->send_autocorrelation);

  const double longest = LONGEST_STEP_SECONDS * sample_rate;
  const uint32_t limit = longest < PLAN_MAX_STEP ? (uint32_t)longest : PLAN_MAX_STEP;
  if (!frame.results) {
    return limit;
  }
  const uint32_t frames = STEP_RESULT_BYTES / (uint32_t)sizeof(float) / frame.results;
  return frames * settings->hop_samples < limit ? frames * settings->hop_samples : limit;
}
