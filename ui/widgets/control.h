// A control of the bottom rows: what it sets, how it steps and how it reads.
#pragma once

#include "ui/draw/labels.h"
#include "ui/model/model.h"
#include "ui/widgets/canvas.h"

typedef enum { SETS_PORT, SETS_VIEW } ControlTarget;

typedef struct {
  ControlTarget target;
  int index; ///< A Port or a ViewSetting. A port that the plugin lacks has no control
  const char* caption;
  const char* hint; ///< One line, in a musician's words
  float step;       ///< Added; or in octaves if `by_ratio`. 0 stands for 1
  bool by_ratio;

  // How the value reads: by the first of these that is not NULL. A toggle needs none, nor does a
  // port that names its choices.
  Label (*label)(const Model* model, float value);
  const char* const* choices; ///< A name for each whole value from the minimum
  const char* unit;

  bool (*applies)(const Model* model); ///< If not NULL, it is shown only while this holds
} Control;

bool control_is_shown(const Control* control, const Model* model);
const Range* control_range(const Control* control);
float control_value(const Control* control, const Model* model);
Label control_label(const Control* control, const Model* model);

/// `spot` gives its box and id.
void control_draw(const Canvas* canvas, Spot spot, const Control* control, const Model* model);

/// `held_value` is where a drag began, which is noted here at the press.
void control_gesture(const Control* control, Model* model, const Gesture* gesture, double scale,
                     float* held_value);
