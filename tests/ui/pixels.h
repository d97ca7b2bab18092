// Reads a picture as a person would: by its colours and its colour bar.
#pragma once

#include "ui/draw/geometry.h"
#include "ui/draw/theme.h"

#include <cairo.h>

/// Opaque.
Colour pixel_at(cairo_surface_t* image, int x, int y);

/// CIE L*, from 0 to 100.
double colour_lightness(Colour colour);

/// The greatest difference in any channel, from 0 to 255.
int colour_distance(Colour a, Colour b);

/// The row of `area` in which its column `x` is lightest; the middle one if several are.
double lightest_row(cairo_surface_t* image, Rect area, int x);

/// Where along the top row of `bar` the nearest colour is, from 0 to 1.
double share_along_bar(cairo_surface_t* image, Rect bar, Colour colour);

/// The pixels in an area that are close to a colour, and their mean place.
typedef struct {
  int count;
  double x, y;
} Patch;

Patch find_colour(cairo_surface_t* image, Rect area, Colour colour, int tolerance);

/// For cairo_surface_destroy().
cairo_surface_t* image_copy(cairo_surface_t* image);

/// How many pixels of `area` differ by more than rounding.
int count_differences(cairo_surface_t* a, cairo_surface_t* b, Rect area);
