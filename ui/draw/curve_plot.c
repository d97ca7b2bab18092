#include "ui/draw/curve_plot.h"

#include "ui/draw/colour_map.h"
#include "ui/draw/line_mask.h"

#include <stdlib.h>

/// A curve is painted in strips this wide, since each then spans a small part of the plot's height.
enum { STRIP_COLUMNS = 64 };

/// Counted from the area's left.
typedef struct {
  int first, end;
} Columns;

Colour curve_colour(uint32_t index) {
  // Neighbours differ in lightness as well as hue, for those who confuse red and green.
  static const Colour COLOURS[CURVE_COLOUR_COUNT] = {
      0xFFFFA630U, 0xFF4C9BFFU, 0xFF6FE38BU, 0xFFF25FB0U, 0xFFF5E663U, 0xFF9D7BFFU,
      0xFF35D0CBU, 0xFFFF5F56U, 0xFFA9D8FFU, 0xFF9DB52EU, 0xFFFFB8C6U, 0xFF2FA372U,
      0xFFE0B3FFU, 0xFFC47F45U, 0xFFC4F5DCU, 0xFF7288B8U};
  return COLOURS[index % CURVE_COLOUR_COUNT];
}

static double tilt_db(const CurvePlot* plot, double hz) {
  return level_tilt_db(&(LevelScale){.tilt_db_per_octave = plot->tilt_db_per_octave}, hz);
}

double curve_plot_x(const CurvePlot* plot, double hz) {
  return plot->area.x + axis_pixel(&plot->frequency, hz);
}

double curve_plot_y(const CurvePlot* plot, double hz, double level_db) {
  return plot->area.y + axis_pixel(&plot->level, level_db + tilt_db(plot, hz));
}

double curve_plot_hz(const CurvePlot* plot, int x) {
  return axis_value(&plot->frequency, x - plot->area.x + 0.5);
}

/// The place on the curve's axis of the left edge of a column of the area.
static double edge_point(const CurvePlot* plot, const Curve* curve, int column) {
  return curve_point(&curve->axis, axis_value(&plot->frequency, column));
}

static float level_between_db(const Curve* curve, double left_point, double right_point) {
  const int count = (int)curve->axis.count;
  const int end = pixel_within(ceil(right_point), 0, count);
  float strongest = 0;
  for (int i = pixel_within(ceil(left_point), 0, count); i < end; ++i) {
    strongest = curve->power[i] > strongest ? curve->power[i] : strongest;
  }
  const float middle_db = curve_level_db(curve, (left_point + right_point) / 2);
  return strongest > 0 ? fmaxf(db_of_power(strongest), middle_db) : middle_db;
}

float curve_plot_level_db(const CurvePlot* plot, const Curve* curve, int x) {
  const int column = x - plot->area.x;
  return level_between_db(curve, edge_point(plot, curve, column),
                          edge_point(plot, curve, column + 1));
}

/// How far down the area the curve is in each column, or NaN. The caller frees it; NULL if there
/// is nothing to draw, or no memory.
static float* trace_new(const CurvePlot* plot, const Curve* curve) {
  const Rect area = plot->area;
  float* const depths = curve->axis.count > 0 && area.width > 0 && area.height > 0
                            ? malloc((size_t)area.width * sizeof *depths)
                            : NULL;
  const double lowest_tilt_db = tilt_db(plot, curve->axis.lowest_hz);
  double left = edge_point(plot, curve, 0);
  for (int column = 0; depths && column < area.width; ++column) {
    const double right = edge_point(plot, curve, column + 1);
    const double octaves = (left + right) / 2 / curve->axis.per_octave;
    const double level_db =
        level_between_db(curve, left, right) + lowest_tilt_db + plot->tilt_db_per_octave * octaves;
    depths[column] = (float)axis_pixel(&plot->level, level_db);
    left = right;
  }
  return depths;
}

/// The rows of those columns that lie within `margin` of the trace or of `depth`, which may be NaN.
static Rect rows_near(Rect area, const float* depths, Columns columns, float depth, double margin) {
  float top = depth;
  float bottom = depth;
  for (int column = columns.first; column < columns.end; ++column) {
    top = fminf(top, depths[column]);
    bottom = fmaxf(bottom, depths[column]);
  }
  const int first = pixel_within(top - margin, 0, area.height);
  return (Rect){area.x + columns.first, area.y + first, columns.end - columns.first,
                pixel_within(bottom + margin + 1, 0, area.height) - first};
}

static Columns columns_within(Rect area, int first, int end) {
  return (Columns){first > 0 ? first : 0, end < area.width ? end : area.width};
}

static void draw_line_in(const Painter* painter, Rect area, const float* depths, Columns strip,
                         Colour colour, double width_px) {
  const int reach = (int)width_px + 2;
  const Columns near = columns_within(area, strip.first - reach, strip.end + reach);
  const Rect rows = rows_near(area, depths, near, NAN, width_px);
  LineMask mask = line_mask_begin(
      (Rect){area.x + strip.first, rows.y, strip.end - strip.first, rows.height}, width_px);
  for (int column = near.first + 1; column < near.end; ++column) {
    const Point from = {area.x + column - 0.5, area.y + (double)depths[column - 1]};
    const Point to = {from.x + 1, area.y + (double)depths[column]};
    if (isfinite(from.y + to.y)) {
      line_mask_add(&mask, from, to, 1);
    }
  }
  line_mask_paint(&mask, painter, colour);
}

void curve_plot_draw_line(const Painter* painter, const CurvePlot* plot, const Curve* curve,
                          Colour colour, double width) {
  float* const depths = trace_new(plot, curve);
  for (int first = 0; depths && first < plot->area.width; first += STRIP_COLUMNS) {
    draw_line_in(painter, plot->area, depths,
                 columns_within(plot->area, first, first + STRIP_COLUMNS), colour,
                 width * painter->scale);
  }
  free(depths);
}

/// Covers one column of an A8 image between two depths.
static void cover_column(uint8_t* pixels, ptrdiff_t stride, int height, float top, float bottom,
                         float opacity) {
  const int first = pixel_within(top + 0.5, 0, height);
  const int end = pixel_within(bottom + 0.5, 0, height);
  const uint8_t alpha = (uint8_t)(255 * clamped(opacity, 0, 1));
  for (int y = first; alpha > 0 && y < end; ++y) {
    pixels[y * stride] = alpha;
  }
}

static void draw_fill_in(const Painter* painter, const CurvePlot* plot, const float* depths,
                         Columns strip, float base, const Curve* shares) {
  const Rect rows = rows_near(plot->area, depths, strip, base, 0);
  const float skipped = (float)(rows.y - plot->area.y);
  cairo_surface_t* const mask =
      cairo_image_surface_create(CAIRO_FORMAT_A8, rows.width, rows.height);
  uint8_t* const pixels = cairo_image_surface_get_data(mask);
  const ptrdiff_t stride = cairo_image_surface_get_stride(mask);
  for (int column = 0; pixels && column < rows.width; ++column) {
    const float depth = depths[strip.first + column];
    const float share =
        shares ? power_of_db(curve_plot_level_db(plot, shares, rows.x + column)) : 1;
    cover_column(pixels + column, stride, rows.height, fminf(depth, base) - skipped,
                 fmaxf(depth, base) - skipped, share);
  }
  cairo_surface_mark_dirty(mask);
  cairo_mask_surface(painter->cr, mask, rows.x, rows.y);
  cairo_surface_destroy(mask);
}

void curve_plot_draw_fill(const Painter* painter, const CurvePlot* plot, const Curve* curve,
                          Colour colour, double base_db, const Curve* shares) {
  float* const depths = trace_new(plot, curve);
  paint_set_colour(painter, colour);
  for (int first = 0; depths && first < plot->area.width; first += STRIP_COLUMNS) {
    draw_fill_in(painter, plot, depths, columns_within(plot->area, first, first + STRIP_COLUMNS),
                 (float)axis_pixel(&plot->level, base_db), shares);
  }
  free(depths);
}
