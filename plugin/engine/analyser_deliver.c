// Turns the results of an analyser's jobs into readings and messages.
#include "plugin/engine/analyser.h"

#include "plugin/protocol/display.h"
#include "plugin/protocol/notes.h"

#include <stdio.h>
#include <string.h>

static void send(Analyser* analyser, Queued message, const void* payload) {
  message.generation = analyser->readings.generation;
  analyser->readings.dropped += !message_queue_push(&analyser->link.messages, &message, payload);
}

static void merge_into_column(Analyser* analyser, int64_t position, const float* planes) {
  const uint32_t size = analyser->plan.settings.fft_size;
  const uint32_t hop = analyser->plan.settings.hop_samples;
  const uint32_t span = analyser->plan.column_span;
  const int64_t start = position - position % span;
  const Queued column = {.type = QUEUED_COLUMN,
                         .position = start + (span - hop + size) / 2,
                         .fft_size = size,
                         .span = span,
                         .length = column_cell_count(size) * (uint32_t)sizeof(ColumnCell)};
  if (column.position != analyser->column.position || size != analyser->column.fft_size) {
    analyser->column = column;
    column_clear(analyser->cells, size);
  }
  const size_t bins = size / 2 + 1;
  const SpectrumFrame frame = {size,
                               (float)analyser->link.sample_rate,
                               planes,
                               &planes[bins],
                               &planes[2 * bins],
                               &planes[3 * bins]};
  column_add_frame(analyser->cells, &frame, span, (float)(column.position - position));
  if (position + hop == start + span) {
    send(analyser, column, analyser->cells);
  }
}

static const float* results_of(const Batch* batch, const float* results, JobRun run, uint32_t i) {
  return &results[batch->jobs[run.first + i].output];
}

static void deliver_frames(Analyser* analyser, const Share* share, const Batch* batch,
                           const float* results) {
  static const uint32_t planes_sent[] = {
      [SPECTRUM_MAGNITUDE] = 1, [SPECTRUM_PHASE] = 2, [SPECTRUM_REASSIGNED] = 4};
  const Settings* const settings = &analyser->plan.settings;
  for (uint32_t i = 0; i < share->frame_count; ++i) {
    Queued frame = {.position = share->first_frame + i * settings->hop_samples,
                    .fft_size = settings->fft_size};
    if (settings->send_spectrum) {
      frame.type = QUEUED_SPECTRUM;
      frame.planes = planes_sent[settings->send_spectrum];
      frame.length = settings->fft_size / 2 + 1;
      send(analyser, frame, results_of(batch, results, share->spectra, i));
    }
    if (settings->send_autocorrelation) {
      frame.type = QUEUED_AUTOCORRELATION;
      frame.planes = 1;
      frame.length = settings->fft_size / 2;
      send(analyser, frame, results_of(batch, results, share->autocorrelations, i));
    }
    if (settings->send_display) {
      merge_into_column(analyser, frame.position, results_of(batch, results, share->spectra, i));
    }
  }
  if (share->meters.count) {
    const float* const sums = results_of(batch, results, share->meters, 0);
    analyser->readings.meters = meters_read(&analyser->plan.meters, (const MeterSums*)sums);
  } else if (share->frame_count) {
    analyser->readings.meters = meters_of_silence();
  }
}

static void deliver_lag_curve(Analyser* analyser, int64_t end, const float* lags) {
  const uint32_t size = analyser->plan.lag_curve.shape.size;
  const uint32_t count = size / 2 < DISPLAY_MAX_LAGS ? size / 2 : DISPLAY_MAX_LAGS;
  const uint32_t span = size / 2 / count;
  const float scale = lags[0] > 1e-20F ? DISPLAY_LAG_FULL_SCALE / lags[0] : 0;
  int8_t points[DISPLAY_MAX_LAGS];
  for (uint32_t i = 0; i < count; ++i) {
    points[i] = (int8_t)lrintf(lags[i * span] * scale);
  }
  const int64_t middle = end - size / 2;
  send(analyser,
       (Queued){.type = QUEUED_LAG_CURVE,
                .position = middle > 0 ? middle : 0,
                .span = span,
                .length = count},
       points);
}

static void deliver_pitch(Analyser* analyser, const Share* share, const float* results) {
  const Settings* const settings = &analyser->plan.settings;
  Readings* const readings = &analyser->readings;
  if (!settings->track_pitch) {
    readings->pitch_position = -1;
    readings->pitch_hz = readings->clarity = 0;
  }
  for (uint32_t i = 0; i < share->step_count; ++i) {
    PitchEstimate estimate;
    if (!pitch_tracker_step(&analyser->pitch_tracker, &share->steps[i], results,
                            &settings->pitch_limits, &estimate)) {
      continue;
    }
    readings->pitch_position = pitch_input_position(&analyser->pitch_input, estimate.index);
    readings->pitch_hz = estimate.hz;
    readings->clarity = estimate.clarity;
    if (settings->send_pitch) {
      send(analyser,
           (Queued){.type = QUEUED_PITCH,
                    .position = readings->pitch_position,
                    .pitch_hz = estimate.hz,
                    .clarity = estimate.clarity},
           NULL);
    }
  }
  const double note =
      readings->pitch_hz > 0 ? note_of_hz(readings->pitch_hz, settings->tuning_hz) : -1;
  readings->note = (float)round(note);
  readings->cents = (float)(100 * (note - readings->note));
}

void analyser_deliver(Analyser* analyser, const Share* share, const Batch* batch,
                      const float* results, BackendChoice backend) {
  Readings* const readings = &analyser->readings;
  deliver_pitch(analyser, share, results);
  deliver_frames(analyser, share, batch, results);
  if (share->lag_curve.count) {
    deliver_lag_curve(analyser, share->end, results_of(batch, results, share->lag_curve, 0));
  }
  if (share->frame_count || share->step_count) {
    readings->backend = backend;
  }
  readings->bits = bit_meter_bits(analyser->bit_meter);
  snapshot_write(analyser->link.readings.words, readings, sizeof *readings);
}

void analyser_report(Analyser* analyser, const char* device, const char* reason) {
  Status* const status = &analyser->status;
  if (strcmp(status->device, device) != 0 || strcmp(status->reason, reason) != 0) {
    snprintf(status->device, sizeof status->device, "%s", device);
    snprintf(status->reason, sizeof status->reason, "%s", reason);
    snapshot_write(analyser->link.status.words, status, sizeof *status);
  }
}
