// The table of controls: what each one sets, how it steps and how it reads.
#pragma once

#include "ui/draw/labels.h"
#include "ui/view/layout.h"

typedef enum { SETS_NOTHING, SETS_PORT, SETS_VIEW } ControlTarget;

typedef struct {
  ControlTarget target;
  int index; ///< A Port or a ViewSetting
  const char* caption;
  float step; ///< Added; or in octaves if `by_ratio`
  bool by_ratio;
  const char* unit;
  const char* const* choices; ///< If not NULL, a name for each value from 0
} Control;

/// NULL where the grid is empty.
const Control* control_at(const Model* model, int row, int column);

const Range* control_range(const Control* control);
float control_value(const Control* control, const Model* model);
Label control_label(const Control* control, const Model* model);

/// The allowed value that lies some steps from `value`. Fine steps are a tenth as large, where the
/// range is continuous.
float control_stepped(const Control* control, float value, int steps, bool fine);

/// How many steps lie between the minimum and `value`.
double control_steps_to(const Control* control, float value);
