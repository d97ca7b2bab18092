// Where each part of the window lies.
#pragma once

#include "ui/draw/geometry.h"
#include "ui/model/model.h"

/// In pixels of the design.
enum { DEFAULT_WIDTH = 1120, DEFAULT_HEIGHT = 660, MIN_WIDTH = 640, MIN_HEIGHT = 440 };
enum { TUNER_HEIGHT = 76, TUNER_LEAST_WIDTH = 440, MARGIN = 10 };

/// A host may ignore the minimum size. The design then shrinks, down to these device pixels.
enum { SMALLEST_WIDTH = MIN_WIDTH / 2, SMALLEST_HEIGHT = MIN_HEIGHT / 2 };

/// The first buttons are the views, in the order of ViewMode.
enum { BUTTON_FREEZE = VIEW_MODE_AUTOCORRELATION + 1, BUTTON_SETTINGS, BUTTON_COUNT };

enum { CONTROL_ROWS = 3, CONTROL_COLUMNS = 6 };

/// A part that is not shown is empty.
typedef struct {
  double scale;
  Rect whole, header, tuner, status;
  Rect buttons[BUTTON_COUNT];
  Rect hz_ruler, keyboard, plot, spectrum; ///< Side by side, on one frequency axis
  Rect time_ruler, colour_bar;
  Rect lags, lag_ruler;
  Rect controls[CONTROL_ROWS][CONTROL_COLUMNS];
} Layout;

/// The size is in device pixels, and at least the smallest.
Layout layout_compute(const Model* model, int width, int height, double scale);
