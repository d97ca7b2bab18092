#include "ui/tabs/meters/stereo_panels.h"

#include "ui/draw/line_mask.h"
#include "ui/draw/rulers.h"
#include "ui/draw/text.h"

#include <string.h>

enum { BANDS_TITLE_HEIGHT = 16, BANDS_RULER_HEIGHT = 18 };

static const TextStyle CAPTION = {TEXT_SMALL - 1, COLOUR_TEXT_FAINT, ALIGN_CENTRE, false};

void scope_add(Scope* scope, Bytes bytes) {
  const size_t count = bytes.size / sizeof(ScopePoint);
  if (count > DISPLAY_MAX_SCOPE_POINTS || bytes.size % sizeof(ScopePoint) != 0) {
    return;
  }
  // Each message takes the same room, so a short or a silent one ages the rest as fast.
  ScopePoint* const room = &scope->ring[scope->next];
  memset(room, 0, DISPLAY_MAX_SCOPE_POINTS * sizeof *room);
  if (count > 0) {
    memcpy(room, bytes.data, bytes.size);
  }
  scope->next = (scope->next + DISPLAY_MAX_SCOPE_POINTS) % SCOPE_POINTS;
}

static void draw_axes(const Painter* painter, Point middle, double radius) {
  static const struct {
    const char* name;
    double x, y;
  } AXES[] = {{"M", 0, 1}, {"L", -M_SQRT1_2, M_SQRT1_2}, {"R", M_SQRT1_2, M_SQRT1_2}, {"S", 1, 0}};
  const double reach = radius - px(painter, 12);
  for (size_t i = 0; i < sizeof AXES / sizeof *AXES; ++i) {
    cairo_move_to(painter->cr, middle.x - reach * AXES[i].x, middle.y + reach * AXES[i].y);
    cairo_rel_line_to(painter->cr, 2 * reach * AXES[i].x, -2 * reach * AXES[i].y);
    cairo_set_line_width(painter->cr, painter->scale);
    paint_set_colour(painter, faded(COLOUR_GRID, 0.14));
    cairo_stroke(painter->cr);
    const double out = radius - px(painter, 5);
    text_draw(painter, CAPTION, middle.x + out * AXES[i].x, middle.y - out * AXES[i].y,
              AXES[i].name);
  }
}

void goniometer_draw(const Painter* painter, Rect area, const Scope* scope) {
  const Point middle = {rect_middle_x(area), rect_middle_y(area)};
  const double radius = fmin(area.width, area.height) / 2 - px(painter, 3);
  const double step = (radius - px(painter, 12)) / (2 * INT8_MAX);
  paint_rect(painter, area, COLOUR_WELL);
  paint_clip(painter, area);
  draw_axes(painter, middle, radius);
  LineMask dots = line_mask_begin(area, 1.3 * painter->scale);
  for (size_t i = 0; i < SCOPE_POINTS; ++i) {
    const ScopePoint sample = scope->ring[(scope->next + i) % SCOPE_POINTS];
    const Point at = {middle.x + step * (sample.right - sample.left),
                      middle.y - step * (sample.right + sample.left)};
    if (sample.left || sample.right) {
      line_mask_add(&dots, at, at, 0.25F + 0.75F * (float)i / SCOPE_POINTS);
    }
  }
  line_mask_paint(&dots, painter, COLOUR_PITCH);
  paint_unclip(painter);
}

static Colour correlation_colour(float correlation) {
  return correlation < 0 ? COLOUR_WARNING : COLOUR_IN_TUNE;
}

void correlation_bar_draw(const Painter* painter, Rect area, float correlation) {
  paint_rect(painter, area, COLOUR_PANEL);
  const Rect words = cut_top(&area, area.height / 2);
  const Label value = isnan(correlation) ? (Label){"–"} : label_signed(correlation, 2, "");
  text_draw_in(painter, (TextStyle){TEXT_SMALL, COLOUR_TEXT_DIM, ALIGN_LEFT, false}, words,
               "Correlation");
  text_draw_in(painter, (TextStyle){TEXT_NORMAL, COLOUR_TEXT, ALIGN_RIGHT, false}, words,
               value.text);
  paint_rect(painter, area, COLOUR_WELL);
  const int middle = area.x + area.width / 2;
  if (!isnan(correlation)) {
    const int length = (int)(clamped(fabsf(correlation), 0, 1) * area.width / 2);
    paint_rect(painter,
               (Rect){correlation < 0 ? middle - length : middle, area.y, length, area.height},
               faded(correlation_colour(correlation), 0.7));
  }
  paint_rect(painter, (Rect){middle, area.y, 1, area.height}, COLOUR_TEXT_DIM);
  const Rect ends = rect_inset(area, px(painter, 4), 0);
  text_draw_in(painter, (TextStyle){CAPTION.size, COLOUR_TEXT, ALIGN_LEFT, false}, ends, "−1");
  text_draw_in(painter, (TextStyle){CAPTION.size, COLOUR_TEXT, ALIGN_RIGHT, false}, ends, "+1");
}

static void draw_band_ruler(const Painter* painter, Rect ruler) {
  static const double LANDMARKS_HZ[] = {100, 1000, 10000};
  const Axis hz = {LOG_AXIS_LOWEST_HZ, LOG_AXIS_LOWEST_HZ * exp2(LOG_AXIS_OCTAVES), ruler.width,
                   .logarithmic = true};
  paint_rect(painter, ruler, COLOUR_PANEL);
  for (size_t i = 0; i < sizeof LANDMARKS_HZ / sizeof *LANDMARKS_HZ; ++i) {
    text_draw(painter, (TextStyle){TEXT_SMALL, COLOUR_TEXT_DIM, ALIGN_CENTRE, false},
              ruler.x + axis_pixel(&hz, LANDMARKS_HZ[i]), rect_middle_y(ruler),
              label_short_hz(LANDMARKS_HZ[i]).text);
  }
}

void stereo_bands_draw(const Painter* painter, Rect area, const StereoBands* bands) {
  draw_band_ruler(painter, cut_bottom(&area, px(painter, BANDS_RULER_HEIGHT)));
  const Rect title = cut_top(&area, px(painter, BANDS_TITLE_HEIGHT));
  paint_rect(painter, title, COLOUR_PANEL);
  text_draw_in(painter, (TextStyle){TEXT_SMALL, COLOUR_TEXT_DIM, ALIGN_LEFT, false}, title,
               "Correlation by frequency");
  paint_rect(painter, area, COLOUR_WELL);
  const int middle = area.y + area.height / 2;
  for (int band = 0; band < STEREO_BANDS; ++band) {
    const StereoReading reading = stereo_bands_read(bands, band);
    const int left = area.x + band * area.width / STEREO_BANDS;
    const int width = area.x + (band + 1) * area.width / STEREO_BANDS - left - 1;
    const int length = (int)fmax(fabsf(reading.correlation) * (area.height / 2.0 - 2), 2);
    if (reading.sounds) {
      paint_rect(painter,
                 (Rect){left, reading.correlation < 0 ? middle : middle - length, width, length},
                 faded(correlation_colour(reading.correlation), 0.7));
    }
  }
  paint_rect(painter, (Rect){area.x, middle, area.width, 1}, COLOUR_TICK);
}

int stereo_band_at(Rect area, int x) {
  return pixel_within((x - area.x + 0.5) * STEREO_BANDS / area.width, 0, STEREO_BANDS - 1);
}
