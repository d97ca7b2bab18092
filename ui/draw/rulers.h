// Ticks, labels and grids for axes, and the colour bar. An area is as long as its axis, and
// labels stay inside it.
#pragma once

#include "ui/draw/axis.h"
#include "ui/draw/colour_map.h"
#include "ui/draw/labels.h"
#include "ui/draw/paint.h"

enum { RULER_WIDTH = 46, RULER_HEIGHT = 22, COLOUR_BAR_THICKNESS = 6 };

/// Left of what it measures.
void ruler_draw_frequency(const Painter* painter, Rect area, const Axis* frequency);

/// Faint lines across `area` at that ruler's ticks.
void ruler_draw_frequency_grid(const Painter* painter, Rect area, const Axis* frequency);

/// Faint upright lines in `area` at the ticks of an axis that runs across it.
void ruler_draw_grid_across(const Painter* painter, Rect area, const Axis* axis,
                            const Ticks* ticks);

/// Below what it measures, in seconds, or as a clock if the axis passes a minute.
void ruler_draw_time(const Painter* painter, Rect area, const Axis* time);

/// Below what it measures, with `unit` after each number.
void ruler_draw_numbers(const Painter* painter, Rect area, const Axis* axis, const Ticks* ticks,
                        const char* unit);

/// From floor to ceiling across `width_px`, and its ticks.
Axis level_axis(const LevelScale* levels, int width_px);
Ticks level_ticks(const Painter* painter, const Axis* axis);

/// A view's colours from floor to ceiling, with a ruler in dB below. For the phase view, hue runs
/// down the bar.
void ruler_draw_colour_bar(const Painter* painter, Rect area, const LevelScale* levels,
                           ViewMode mode);

/// The phase view's hues over one turn, with a ruler in degrees below.
void ruler_draw_phase_bar(const Painter* painter, Rect area);
