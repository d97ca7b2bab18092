// The autocorrelation over lag, with the period that the pitch tracker chose.
#pragma once

#include "ui/draw/paint.h"
#include "ui/model/model.h"

/// All zeros is no curve.
typedef struct {
  double seconds;      ///< When
  double step_seconds; ///< Of lag, between points
  uint32_t count;
  int8_t points[DISPLAY_MAX_LAGS];
} LagCurve;

/// Takes an hs:LagCurve, unless it is malformed.
void lag_curve_take(LagCurve* lags, const Model* model, const DisplayMessage* message);

/// Draws the pane with its rulers, and returns the part that holds the curve.
Rect lag_panel_draw(const Painter* painter, Rect area, const LagCurve* lags, const Model* model);
