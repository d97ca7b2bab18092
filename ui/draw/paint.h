// Flat shapes on a cairo image, in device pixels so that edges stay crisp at any scale.
#pragma once

#include "ui/draw/geometry.h"
#include "ui/draw/theme.h"

#include <cairo.h>

typedef struct {
  cairo_t* cr;
  double scale; ///< Device pixels for each pixel of the design
} Painter;

/// A length of the design in whole device pixels.
static inline int px(const Painter* painter, double length) {
  return scaled(painter->scale, length);
}

void paint_set_colour(const Painter* painter, Colour colour);
void paint_rect(const Painter* painter, Rect rect, Colour colour);

/// `radius` is a length of the design.
void paint_rounded(const Painter* painter, Rect rect, double radius, Colour colour);

/// Copies all of `image`, with its corner at that of `rect`.
void paint_image(const Painter* painter, Rect rect, cairo_surface_t* image);

/// Confines drawing to `rect` until paint_unclip().
void paint_clip(const Painter* painter, Rect rect);
void paint_unclip(const Painter* painter);

/// Row `y` of a 32-bit image surface.
uint32_t* image_row(cairo_surface_t* image, int y);
