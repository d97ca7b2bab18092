#include "tests/ui/pixels.h"

#include "ui/draw/paint.h"

#include <stdlib.h>

Colour pixel_at(cairo_surface_t* image, int x, int y) {
  return image_row(image, y)[x] | 0xFF000000U;
}

static int channel(Colour colour, int index) {
  return (int)(colour >> 8 * index & 0xFF);
}

double colour_lightness(Colour colour) {
  static const double BLUE_GREEN_RED[] = {0.0722, 0.7152, 0.2126};
  double luminance = 0;
  for (int i = 0; i < 3; ++i) {
    const double coded = channel(colour, i) / 255.0;
    luminance +=
        BLUE_GREEN_RED[i] * (coded <= 0.04045 ? coded / 12.92 : pow((coded + 0.055) / 1.055, 2.4));
  }
  return luminance > 0.008856 ? 116 * cbrt(luminance) - 16 : 903.3 * luminance;
}

int colour_distance(Colour a, Colour b) {
  int distance = 0;
  for (int i = 0; i < 3; ++i) {
    const int difference = abs(channel(a, i) - channel(b, i));
    distance = difference > distance ? difference : distance;
  }
  return distance;
}

double lightest_row(cairo_surface_t* image, Rect area, int x) {
  double lightest = -1;
  int first = 0;
  int last = 0;
  for (int y = 0; y < area.height; ++y) {
    const double lightness = colour_lightness(pixel_at(image, area.x + x, area.y + y));
    first = lightness > lightest ? y : first;
    last = lightness >= lightest ? y : last;
    lightest = fmax(lightest, lightness);
  }
  return (first + last) / 2.0;
}

double share_along_bar(cairo_surface_t* image, Rect bar, Colour colour) {
  int nearest = 0;
  for (int x = 1; x < bar.width; ++x) {
    if (colour_distance(pixel_at(image, bar.x + x, bar.y), colour) <
        colour_distance(pixel_at(image, bar.x + nearest, bar.y), colour)) {
      nearest = x;
    }
  }
  return (nearest + 0.5) / bar.width;
}

Patch find_colour(cairo_surface_t* image, Rect area, Colour colour, int tolerance) {
  Patch patch = {0};
  for (int y = 0; y < area.height; ++y) {
    for (int x = 0; x < area.width; ++x) {
      if (colour_distance(pixel_at(image, area.x + x, area.y + y), colour) <= tolerance) {
        ++patch.count;
        patch.x += (x + 0.5 - patch.x) / patch.count;
        patch.y += (y + 0.5 - patch.y) / patch.count;
      }
    }
  }
  return patch;
}

cairo_surface_t* image_copy(cairo_surface_t* image) {
  const Rect whole = {0, 0, cairo_image_surface_get_width(image),
                      cairo_image_surface_get_height(image)};
  cairo_surface_t* const copy =
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, whole.width, whole.height);
  const Painter painter = {cairo_create(copy), 1};
  paint_image(&painter, whole, image);
  cairo_destroy(painter.cr);
  return copy;
}

int count_differences(cairo_surface_t* a, cairo_surface_t* b, Rect area) {
  int count = 0;
  for (int y = area.y; y < rect_bottom(area); ++y) {
    for (int x = area.x; x < rect_right(area); ++x) {
      count += colour_distance(pixel_at(a, x, y), pixel_at(b, x, y)) > 4;
    }
  }
  return count;
}
