// What lies under the pointer.
#pragma once

#include "ui/view/controls.h"

/// The part at each end of a control that steps it, in pixels of the design.
enum { CONTROL_ARROW_WIDTH = 22 };

typedef enum {
  TARGET_NOTHING,
  TARGET_BUTTON,
  TARGET_CONTROL,
  TARGET_TUNER,
  TARGET_PLOT,
  TARGET_FREQUENCY, ///< The ruler and the keyboard
  TARGET_TIME,
  TARGET_SPECTRUM,
  TARGET_LEVELS, ///< The colour bar
} TargetKind;

typedef struct {
  TargetKind kind;
  int button;
  const Control* control;
  int arrow; ///< Of a control: -1 or 1 on an arrow, else 0
} Target;

Target target_at(const Layout* layout, const Model* model, int x, int y);
