// All that the window knows about the plugin and the sound. Like the rest of ui/, it is for the
// host's UI thread only.
#pragma once

#include "plugin/protocol/display.h"
#include "plugin/protocol/ports.h"
#include "plugin/protocol/view_settings.h"
#include "ui/model/history.h"
#include "ui/model/spectrum_meter.h"
#include "ui/model/timeline.h"
#include "ui/model/tuner.h"

enum { STATUS_TEXT_BYTES = 240 };

typedef struct {
  double seconds;      ///< When
  double step_seconds; ///< Of lag, between points
  uint32_t count;
  int8_t points[DISPLAY_MAX_LAGS];
} LagCurve;

typedef struct {
  bool stereo;
  bool frozen; ///< Nothing new is taken in, so the history stays however long one looks
  float ports[PORT_COUNT];
  float view[VIEW_SETTING_COUNT];
  char device[STATUS_TEXT_BYTES];
  char reason[STATUS_TEXT_BYTES];

  Timeline timeline;
  History history;
  SpectrumMeter meter;
  Tuner tuner;
  LagCurve lags;

  // Set here, and cleared by whoever draws.
  bool settings_changed, status_changed, sound_changed;
} Model;

/// With every setting at its default. NULL if out of memory.
Model* model_new(bool stereo);
void model_free(Model* model);

/// Each takes any value and keeps the nearest that is allowed.
void model_set_port(Model* model, Port port, float value);
void model_set_view(Model* model, ViewSetting setting, float value);
void model_set_frozen(Model* model, bool frozen);

ViewMode model_view_mode(const Model* model);
TunerReading model_tuner(const Model* model);
