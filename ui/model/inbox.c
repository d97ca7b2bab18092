#include "ui/model/inbox.h"

#include "plugin/protocol/message_reader.h"
#include "ui/draw/text.h"

#include <string.h>

static const int64_t LAST_POSITION = INT64_C(1) << 48; // Eleven years at the highest rate
static const int32_t LONGEST_SPAN_SAMPLES = 4 * MAX_FFT_SIZE;

void inbox_init(Inbox* inbox, LV2_URID_Map* map) {
  uris_map(&inbox->uris, map);
  for (int setting = 0; setting < VIEW_SETTING_COUNT; ++setting) {
    inbox->view_keys[setting] = map->map(map->handle, VIEW_SETTINGS[setting].uri);
    inbox->reported_view[setting] = NAN;
  }
}

static bool read_position(const MessageReader* message, int64_t* position) {
  return message_long(message, message->uris->hs_position, position) && *position >= 0 &&
         *position <= LAST_POSITION;
}

static bool read_float_within(const MessageReader* message, LV2_URID key, float low, float high,
                              float* value) {
  return message_float(message, key, value) && *value >= low && *value <= high;
}

/// The keys that a column and a lag curve share.
typedef struct {
  int64_t position;
  float sample_rate;
  int32_t span;
} Timing;

static bool read_timing(const MessageReader* message, Timing* timing) {
  return read_position(message, &timing->position) &&
         read_float_within(message, message->uris->hs_sampleRate, MIN_SAMPLE_RATE, MAX_SAMPLE_RATE,
                           &timing->sample_rate) &&
         message_int(message, message->uris->hs_span, &timing->span) && timing->span > 0 &&
         timing->span <= LONGEST_SPAN_SAMPLES;
}

static bool read_fft_size(const MessageReader* message, uint32_t* fft_size) {
  int32_t size = 0;
  const bool valid = message_int(message, message->uris->hs_fftSize, &size) &&
                     range_constrain(&PORTS[PORT_FFT_SIZE].range, (float)size) == (float)size;
  *fft_size = (uint32_t)size;
  return valid;
}

static void receive_column(Model* model, const MessageReader* message) {
  Timing timing;
  uint32_t fft_size = 0;
  uint32_t bytes = 0;
  const void* const cells = message_chunk(message, message->uris->hs_cells, &bytes);
  if (!cells || !read_timing(message, &timing) || !read_fft_size(message, &fft_size) ||
      bytes != column_cell_count(fft_size) * sizeof(ColumnCell)) {
    return;
  }
  const double rate = timing.sample_rate;
  const Column column = {timeline_place_column(&model->timeline, timing.position, rate, fft_size),
                         timing.span / rate, rate / fft_size, column_cell_count(fft_size), NULL};
  const Column* const kept = history_add_column(&model->history, column, cells);
  if (kept) {
    spectrum_meter_add(&model->meter, kept);
    model->sound_changed = true;
  }
}

static void receive_pitch(Model* model, const MessageReader* message) {
  const Uris* const uris = message->uris;
  int64_t position = 0;
  PitchPoint pitch;
  if (model->timeline.sample_rate == 0 || !read_position(message, &position) ||
      !read_float_within(message, uris->hs_frequency, 0, MAX_SAMPLE_RATE, &pitch.hz) ||
      (pitch.hz > 0 && pitch.hz < 1) ||
      !read_float_within(message, uris->hs_clarity, 0, 1, &pitch.clarity)) {
    return;
  }
  pitch.seconds = timeline_place_pitch(&model->timeline, position);
  history_add_pitch(&model->history, pitch);
  tuner_add(&model->tuner, pitch, model->ports[PORT_TUNING]);
  model->sound_changed = true;
}

static void receive_lag_curve(Model* model, const MessageReader* message) {
  Timing timing;
  uint32_t count = 0;
  const void* const points = message_chunk(message, message->uris->hs_value, &count);
  if (!points || count < 2 || count > DISPLAY_MAX_LAGS || !read_timing(message, &timing) ||
      timing.sample_rate != model->timeline.sample_rate) {
    return;
  }
  model->lags.seconds = timeline_seconds(&model->timeline, timing.position);
  model->lags.step_seconds = timing.span / (double)timing.sample_rate;
  model->lags.count = count;
  memcpy(model->lags.points, points, count);
  model->sound_changed = true;
}

static void receive_status(Model* model, const MessageReader* message) {
  const char* const device = message_string(message, message->uris->hs_device);
  const char* const reason = message_string(message, message->uris->hs_reason);
  if (device && reason) {
    text_copy_printable(model->device, sizeof model->device, device);
    text_copy_printable(model->reason, sizeof model->reason, reason);
    model->status_changed = true;
  }
}

static void receive_message(Inbox* inbox, Model* model, const MessageReader* message) {
  const Uris* const uris = &inbox->uris;
  if (message->type == uris->hs_Status) {
    receive_status(model, message);
  } else if (message->type == uris->hs_View) {
    for (int setting = 0; setting < VIEW_SETTING_COUNT; ++setting) {
      message_float(message, inbox->view_keys[setting], &inbox->reported_view[setting]);
    }
  } else if (model->frozen) {
    return;
  } else if (message->type == uris->hs_Column) {
    receive_column(model, message);
  } else if (message->type == uris->hs_Pitch) {
    receive_pitch(model, message);
  } else if (message->type == uris->hs_LagCurve) {
    receive_lag_curve(model, message);
  }
}

void inbox_receive(Inbox* inbox, Model* model, uint32_t port, uint32_t size, uint32_t format,
                   const void* buffer) {
  MessageReader message;
  float value = 0;
  if (format == 0 && port < PORT_COUNT && buffer && size == sizeof value) {
    memcpy(&value, buffer, sizeof value);
    model_set_port(model, (Port)port, value);
  } else if (format == inbox->uris.atom_eventTransfer && port == PORT_NOTIFY &&
             message_open(&message, &inbox->uris, buffer, size)) {
    receive_message(inbox, model, &message);
  }
}
