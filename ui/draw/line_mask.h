// Smooth lines of many short pieces, each with its own opacity. Overlapping pieces do not add up,
// and a jagged line costs a small part of what cairo_stroke() takes.
#pragma once

#include "ui/draw/paint.h"

typedef struct {
  double x, y;
} Point;

typedef struct {
  Rect area; ///< Nothing is drawn outside it
  float radius_px;
  cairo_surface_t* coverage;
} LineMask;

LineMask line_mask_begin(Rect area, double width_px);

/// A piece with round ends, in the painter's coordinates. `opacity` is 0 … 1.
void line_mask_add(LineMask* mask, Point from, Point to, float opacity);

/// Draws the line and frees the mask.
void line_mask_paint(LineMask* mask, const Painter* painter, Colour colour);
