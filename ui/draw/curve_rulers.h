// The grid, the rulers and the keyboard of a plot of curves.
#pragma once

#include "ui/draw/curve_plot.h"
#include "ui/draw/keyboard.h"

/// Clears the plot's area and draws faint lines at the rulers' ticks.
void curve_grid_draw(const Painter* painter, const CurvePlot* plot);

/// In Hz. `area` lies below the plot and is as wide.
void curve_ruler_draw_frequency(const Painter* painter, Rect area, const CurvePlot* plot);

/// In dB. `area` lies left of the plot and is as high.
void curve_ruler_draw_level(const Painter* painter, Rect area, const CurvePlot* plot);

/// A piano keyboard. `area` lies below the plot and is as wide. `lit_note` is a MIDI note or
/// NO_NOTE.
void curve_keyboard_draw(const Painter* painter, Rect area, const CurvePlot* plot, double tuning_hz,
                         int lit_note);
