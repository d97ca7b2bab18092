#include "ui/model/model.h"

#include <math.h>
#include <stdlib.h>

Model* model_new(bool stereo) {
  Model* const model = calloc(1, sizeof *model);
  if (!model) {
    return NULL;
  }
  model->stereo = stereo;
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

static void store(float* held, float value, bool* changed) {
  *changed = *changed || *held != value;
  *held = value;
}

void model_set_port(Model* model, Port port, float value) {
  if (PORTS[port].kind == PORT_KIND_CONTROL_IN) {
    store(&model->ports[port], range_constrain(&PORTS[port].range, value),
          &model->settings_changed);
  } else if (PORTS[port].kind == PORT_KIND_CONTROL_OUT && isfinite(value)) {
    store(&model->ports[port], value, &model->status_changed); // Its range is only a hint
  }
}

void model_set_view(Model* model, ViewSetting setting, float value) {
  store(&model->view[setting], range_constrain(&VIEW_SETTINGS[setting].range, value),
        &model->settings_changed);
}

void model_set_frozen(Model* model, bool frozen) {
  model->frozen = frozen;
  model->settings_changed = true;
}

ViewMode model_view_mode(const Model* model) {
  return (ViewMode)model->view[VIEW_MODE];
}

TunerReading model_tuner(const Model* model) {
  return tuner_read(&model->tuner, model->timeline.newest_seconds, model->ports[PORT_TUNING]);
}
