// The spectrogram of a plot, as pixels. Where columns share a pixel it shows the strongest, and
// where a column is missing it leaves a gap.
#pragma once

#include "ui/draw/plot_subject.h"

#include <cairo.h>

/// As plot_draw(), without grid and trace.
bool spectrogram_draw(const Plot* plot, cairo_surface_t* image, int first_x);

/// The level that the magnitude view has at a pixel before any tilt, or NO_LEVEL_DB.
float spectrogram_level_db(const Plot* plot, int x, int y);
