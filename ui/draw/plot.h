// The picture of frequency against time: spectrogram, grid and pitch trace.
#pragma once

#include "ui/draw/plot_subject.h"

#include <cairo.h>

/// Redraws `image`, which is as large as the axes are long, from `first_x` to its right edge. A
/// pixel depends only on the data near its time, so strips join without a seam. False if out of
/// memory.
bool plot_draw(const Plot* plot, cairo_surface_t* image, int first_x);

/// How far to the left of its time a new pitch estimate can change pixels.
int plot_trace_reach_px(const Plot* plot);
