// Curves of level against frequency, with frequency across.
//
// A pixel column that holds points shows the strongest, so no peak is lost however small the
// picture. One between two points is interpolated.
#pragma once

#include "plugin/dsp/curve.h"
#include "ui/draw/axis.h"
#include "ui/draw/paint.h"

typedef struct {
  Rect area;                ///< As large as the axes are long
  Axis frequency;           ///< Across, in Hz
  Axis level;               ///< Upward, in dB
  float tilt_db_per_octave; ///< Added to what is drawn, pivoting at 1 kHz
} CurvePlot;

/// One of a set of colours that are easy to tell apart on the dark ground. They repeat after
/// CURVE_COLOUR_COUNT.
enum { CURVE_COLOUR_COUNT = 16 };
Colour curve_colour(uint32_t index);

/// Where a frequency, and a level at it, lie in the painter's coordinates.
double curve_plot_x(const CurvePlot* plot, double hz);
double curve_plot_y(const CurvePlot* plot, double hz, double level_db);

/// The frequency at the middle of the painter's column `x`.
double curve_plot_hz(const CurvePlot* plot, int x);

/// The level that is drawn in that column, before the tilt. NaN where the curve has none.
float curve_plot_level_db(const CurvePlot* plot, const Curve* curve, int x);

/// `width` is a length of the design.
void curve_plot_draw_line(const Painter* painter, const CurvePlot* plot, const Curve* curve,
                          Colour colour, double width);

/// Fills from the curve to the height that reads `base_db` on the level axis. If `shares` is not
/// NULL, its values from 0 to 1 scale the colour's opacity at each frequency.
void curve_plot_draw_fill(const Painter* painter, const CurvePlot* plot, const Curve* curve,
                          Colour colour, double base_db, const Curve* shares);
