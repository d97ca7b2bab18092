#include "ui/model/model.h"

#include "plugin/protocol/name_parameter.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Model* model_new(Plugin plugin) {
  Model* const model = calloc(1, sizeof *model);
  if (!model) {
    return NULL;
  }
  model->plugin = plugin;
  model->instance_serial = MESSAGE_ABSENT;
  model->transport.peak_db = SILENCE_DB;
  for (int port = 0; port < PORT_COUNT; ++port) {
    model->ports[port] = PORTS[port].range.fallback;
  }
  for (int setting = 0; setting < VIEW_SETTING_COUNT; ++setting) {
    model->view[setting] = VIEW_SETTINGS[setting].range.fallback;
  }
  history_init(&model->history);
  return model;
}

void model_free(Model* model) {
  if (model) {
    history_free(&model->history);
    free(model);
  }
}

bool model_is_stereo(const Model* model) {
  return PLUGINS[model->plugin].channel_count == 2;
}

bool model_has_port(const Model* model, Port port) {
  return plugin_has_port(model->plugin, port);
}

static void store(float* held, float value, bool* changed) {
  *changed = *changed || *held != value;
  *held = value;
}

void model_report_port(Model* model, Port port, float value) {
  if (PORTS[port].kind == PORT_KIND_CONTROL_IN) {
    store(&model->ports[port], range_constrain(&PORTS[port].range, value),
          &model->settings_changed);
  } else if (PORTS[port].kind == PORT_KIND_CONTROL_OUT && isfinite(value)) {
    store(&model->ports[port], value, &model->status_changed); // Its range is only a hint
  }
}

void model_set_port(Model* model, Port port, float value) {
  const float before = model->ports[port];
  model_report_port(model, port, value);
  model->ports_edited[port] |= model->ports[port] != before;
}

void model_trigger(Model* model, Port port) {
  model->ports_triggered[port] = true;
}

void model_set_view(Model* model, ViewSetting setting, float value) {
  store(&model->view[setting], range_constrain(&VIEW_SETTINGS[setting].range, value),
        &model->settings_changed);
}

void model_reset_view(Model* model, ViewSetting setting) {
  model_set_view(model, setting, VIEW_SETTINGS[setting].range.fallback);
}

void model_set_name(Model* model, const char* name) {
  char valid[DISPLAY_NAME_SIZE] = "";
  name_copy(valid, name);
  memcpy(model->name, valid, sizeof valid);
  model->name_edited = model->settings_changed = true;
}

const Attachment* model_attachment(const Model* model, Slot slot) {
  return &model->attachments[slot];
}

static bool holds_bytes(const Attachment* attachment, const void* bytes, size_t size) {
  return size == attachment->size && (size == 0 || memcmp(bytes, attachment->bytes, size) == 0);
}

static void store_attachment(Model* model, Slot slot, const void* bytes, size_t size) {
  Attachment* const attachment = &model->attachments[slot];
  if (size > 0) {
    memmove(attachment->bytes, bytes, size);
  }
  attachment->size = (uint32_t)size;
  ++attachment->revision;
  model->settings_changed = true;
}

bool model_set_attachment(Model* model, Slot slot, const void* bytes, size_t size) {
  if (size > slot_capacity(slot)) {
    return false;
  }
  if (!holds_bytes(&model->attachments[slot], bytes, size)) {
    store_attachment(model, slot, bytes, size);
    model->attachments[slot].unconfirmed = true;
  }
  return true;
}

void model_report_attachment(Model* model, Slot slot, const void* bytes, size_t size) {
  Attachment* const attachment = &model->attachments[slot];
  if (holds_bytes(attachment, bytes, size)) {
    attachment->unconfirmed = false;
  } else if (!attachment->unconfirmed && size <= slot_capacity(slot)) {
    store_attachment(model, slot, bytes, size);
  }
}

void model_set_frozen(Model* model, bool frozen) {
  if (frozen) {
    timeline_pause(&model->timeline, 0, PAUSE_FROZEN);
  }
  model->frozen = frozen;
  model->settings_changed = true;
}

bool model_is_still(const Model* model) {
  return model->frozen || model->stillness != PAUSE_NONE;
}

double model_seconds(const Model* model, int64_t position) {
  return timeline_seconds(&model->timeline, position);
}

Label model_time_label(const Model* model, double seconds) {
  return model_time_label_from(model, seconds, model->scroll.shown_seconds);
}

Label model_time_label_from(const Model* model, double seconds, double now_seconds) {
  const SongTime time = song_time_at(&model->song, seconds);
  if (!time.rolling || timeline_pauses_between(&model->timeline, seconds, seconds)) {
    return label_number(seconds - now_seconds, 2, " s");
  }
  if (!time.has_bars || model->view[VIEW_BARS] == 0) {
    return label_clock_fixed(time.seconds, 2);
  }
  Label label;
  // Rounded down, so that the last beat of a bar never reads as one that the bar lacks.
  snprintf(label.text, sizeof label.text, "%.24s|%.24s", label_number(time.bar + 1, 0, "").text,
           label_number(floor(100 * time.beat) / 100 + 1, 2, "").text);
  return label;
}

ViewMode model_view_mode(const Model* model) {
  return (ViewMode)model->view[VIEW_MODE];
}

TunerReading model_tuner(const Model* model) {
  const bool heard = model->frozen || model->stillness == PAUSE_NONE;
  return heard && model->ports[PORT_TRACK_PITCH] != 0
             ? tuner_read(&model->tuner, model->timeline.newest_seconds, model->ports[PORT_TUNING])
             : (TunerReading){.state = TUNER_SILENT};
}
