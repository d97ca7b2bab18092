// The needle and the strobe.
#pragma once

#include "ui/draw/paint.h"

/// Where a reading lies across a track. The scale is finest in the middle, and ends at 100 cents.
double gauge_x(Rect track, double cents);

/// An empty scale. Its figures go under `track`.
void gauge_draw_scale(const Painter* painter, Rect track);
void gauge_draw_needle(const Painter* painter, Rect track, double cents, Colour colour);

/// How far the coarsest stripes have moved, in pairs of stripes.
typedef struct {
  double turns;
} Strobe;

/// Stripes drift left while the note is flat, and right while it is sharp.
void strobe_advance(Strobe* strobe, double cents, double elapsed_seconds);
void strobe_draw(const Painter* painter, Rect area, const Strobe* strobe, Colour colour);
