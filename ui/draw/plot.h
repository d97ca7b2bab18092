// The picture of frequency against time: spectrogram, grid and pitch trace.
#pragma once

#include "ui/draw/axis.h"
#include "ui/draw/colour_map.h"
#include "ui/draw/series.h"

#include <cairo.h>

typedef struct {
  Axis time;      ///< In the seconds of the series
  Axis frequency; ///< Upward, in Hz
  LevelScale levels;
  ViewMode mode;
  double tuning_hz;
  double scale; ///< Device pixels for each pixel of the design
  ColumnSeries columns;
  PitchSeries pitches;
} Plot;

/// Redraws `image`, which is as large as the axes are long, from `first_x` to its right edge. A
/// pixel depends only on the data near its time, so strips join without a seam. False if out of
/// memory.
bool plot_draw(const Plot* plot, cairo_surface_t* image, int first_x);

/// How far to the left of its time a new pitch estimate can change pixels.
int plot_trace_reach_px(const Plot* plot);
