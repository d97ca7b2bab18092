#include "ui/draw/paint.h"

#include <stddef.h>

static double channel(Colour colour, unsigned shift) {
  return (colour >> shift & 0xFFU) / 255.0;
}

void paint_set_colour(const Painter* painter, Colour colour) {
  cairo_set_source_rgba(painter->cr, channel(colour, 16), channel(colour, 8), channel(colour, 0),
                        channel(colour, 24));
}

static void add_rect(const Painter* painter, Rect rect) {
  cairo_rectangle(painter->cr, rect.x, rect.y, rect.width, rect.height);
}

void paint_rect(const Painter* painter, Rect rect, Colour colour) {
  paint_set_colour(painter, colour);
  add_rect(painter, rect);
  cairo_fill(painter->cr);
}

void paint_rounded(const Painter* painter, Rect rect, double radius, Colour colour) {
  const double r = fmin(radius * painter->scale, fmin(rect.width, rect.height) / 2);
  cairo_t* const cr = painter->cr;
  cairo_new_path(cr);
  cairo_arc(cr, rect_right(rect) - r, rect.y + r, r, -M_PI_2, 0);
  cairo_arc(cr, rect_right(rect) - r, rect_bottom(rect) - r, r, 0, M_PI_2);
  cairo_arc(cr, rect.x + r, rect_bottom(rect) - r, r, M_PI_2, M_PI);
  cairo_arc(cr, rect.x + r, rect.y + r, r, M_PI, 3 * M_PI_2);
  paint_set_colour(painter, colour);
  cairo_fill(cr);
}

void paint_image(const Painter* painter, Rect rect, cairo_surface_t* image) {
  cairo_save(painter->cr);
  cairo_set_source_surface(painter->cr, image, rect.x, rect.y);
  add_rect(painter, rect);
  cairo_fill(painter->cr);
  cairo_restore(painter->cr);
}

void paint_clip(const Painter* painter, Rect rect) {
  cairo_save(painter->cr);
  add_rect(painter, rect);
  cairo_clip(painter->cr);
}

void paint_unclip(const Painter* painter) {
  cairo_restore(painter->cr);
}

uint32_t* image_row(cairo_surface_t* image, int y) {
  return (uint32_t*)(cairo_image_surface_get_data(image) +
                     (ptrdiff_t)y * cairo_image_surface_get_stride(image));
}
