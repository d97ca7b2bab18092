#include "ui/draw/line_mask.h"

#include <stddef.h>

LineMask line_mask_begin(Rect area, double width_px) {
  return (LineMask){area, (float)(width_px / 2),
                    cairo_image_surface_create(CAIRO_FORMAT_A8, area.width, area.height)};
}

static float within_unit(float value) {
  return value > 0 ? (value < 1 ? value : 1) : 0;
}

/// The pixels of the mask that a piece can touch.
static Rect bounds(const LineMask* mask, Point from, Point to) {
  const Rect area = mask->area;
  const double reach = mask->radius_px;
  const int left = pixel_within(fmin(from.x, to.x) - reach, area.x, rect_right(area));
  const int right = pixel_within(fmax(from.x, to.x) + reach + 1, area.x, rect_right(area));
  const int top = pixel_within(fmin(from.y, to.y) - reach, area.y, rect_bottom(area));
  const int bottom = pixel_within(fmax(from.y, to.y) + reach + 1, area.y, rect_bottom(area));
  return (Rect){left, top, right - left, bottom - top};
}

void line_mask_add(LineMask* mask, Point from, Point to, float opacity) {
  uint8_t* const pixels = cairo_image_surface_get_data(mask->coverage);
  const ptrdiff_t stride = cairo_image_surface_get_stride(mask->coverage);
  const Rect box = bounds(mask, from, to);
  const float run = (float)(to.x - from.x);
  const float rise = (float)(to.y - from.y);
  const float per_squared_length = 1 / (run * run + rise * rise + 1e-12F);
  for (int y = box.y; pixels && y < rect_bottom(box); ++y) {
    uint8_t* const row = pixels + (y - mask->area.y) * stride;
    const float down = (float)(y + 0.5 - from.y);
    for (int x = box.x; x < rect_right(box); ++x) {
      const float across = (float)(x + 0.5 - from.x);
      const float along = within_unit((across * run + down * rise) * per_squared_length);
      const float dx = across - along * run;
      const float dy = down - along * rise;
      const float covered = within_unit(mask->radius_px + 0.5F - sqrtf(dx * dx + dy * dy));
      const uint8_t alpha = (uint8_t)(255 * covered * opacity);
      uint8_t* const pixel = &row[x - mask->area.x];
      *pixel = alpha > *pixel ? alpha : *pixel;
    }
  }
}

void line_mask_paint(LineMask* mask, const Painter* painter, Colour colour) {
  cairo_surface_mark_dirty(mask->coverage);
  paint_set_colour(painter, colour);
  cairo_mask_surface(painter->cr, mask->coverage, mask->area.x, mask->area.y);
  cairo_surface_destroy(mask->coverage);
  mask->coverage = NULL;
}
