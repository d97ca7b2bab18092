#include "ui/tabs/tuner/gauges.h"

#include "ui/draw/labels.h"
#include "ui/draw/text.h"
#include "ui/tabs/tuner/aim.h"
#include "ui/widgets/canvas.h"

/// The scale is even up to about the first figure, and logarithmic from there to the second.
#define EVEN_CENTS 4.0
#define END_CENTS 100.0

/// Each row has stripes half as wide as the one above. One cent moves them 12 pixels a second,
/// so that a tenth still shows. Faster than the last figure, the finest would seem to run back.
enum { STROBE_ROWS = 3, WIDEST_PAIR = 120 };
#define TURNS_A_CENT_SECOND 0.1
#define MOST_TURNS_A_SECOND 2.5

double gauge_x(Rect track, double cents) {
  const double share =
      asinh(clamped(cents, -END_CENTS, END_CENTS) / EVEN_CENTS) / asinh(END_CENTS / EVEN_CENTS);
  return rect_middle_x(track) + share * track.width / 2;
}

/// With soft sides, so that it moves by less than a pixel.
static void paint_span(const Painter* painter, Rect row, double from_x, double to_x,
                       Colour colour) {
  paint_set_colour(painter, colour);
  cairo_rectangle(painter->cr, from_x, row.y, to_x - from_x, row.height);
  cairo_fill(painter->cr);
}

static void draw_tick(const Painter* painter, Rect track, double cents, bool has_figure) {
  const int x = (int)gauge_x(track, cents);
  const Rect row = rect_inset(track, 0, cents == 0 ? 0 : track.height * (has_figure ? 2 : 3) / 8);
  paint_rect(painter, (Rect){x - px(painter, 1) / 2, row.y, px(painter, 1), row.height},
             cents == 0 ? COLOUR_TEXT_DIM : COLOUR_TICK);
  if (has_figure) {
    text_draw(painter, (TextStyle){TEXT_NORMAL, COLOUR_TEXT_DIM, ALIGN_CENTRE, false}, x,
              rect_bottom(track) + px(painter, 12), label_signed(cents, 0, "").text);
  }
}

void gauge_draw_scale(const Painter* painter, Rect track) {
  static const double figures[] = {2, 5, 10, 20, 50, 100};
  static const double ticks[] = {1, 3, 4, 15, 30, 40, 60, 70, 80, 90};
  paint_rounded(painter, rect_inset(track, -px(painter, 16), 0), CORNER_RADIUS, COLOUR_WELL);
  paint_span(painter, track, gauge_x(track, -IN_TUNE_CENTS), gauge_x(track, IN_TUNE_CENTS),
             faded(COLOUR_IN_TUNE, 0.1));
  draw_tick(painter, track, 0, true);
  for (int sign = -1; sign <= 1; sign += 2) {
    for (size_t i = 0; i < sizeof figures / sizeof *figures; ++i) {
      draw_tick(painter, track, sign * figures[i], true);
    }
    for (size_t i = 0; i < sizeof ticks / sizeof *ticks; ++i) {
      draw_tick(painter, track, sign * ticks[i], false);
    }
  }
}

void gauge_draw_needle(const Painter* painter, Rect track, double cents, Colour colour) {
  const double x = gauge_x(track, cents);
  const double half_width = fmax(track.height / 11.0, painter->scale * 2);
  paint_span(painter, rect_inset(track, 0, track.height / 4), rect_middle_x(track), x,
             faded(colour, 0.3));
  paint_span(painter, track, x - half_width, x + half_width, colour);
}

void strobe_advance(Strobe* strobe, double cents, double elapsed_seconds) {
  const double speed =
      clamped(TURNS_A_CENT_SECOND * cents, -MOST_TURNS_A_SECOND, MOST_TURNS_A_SECOND);
  const double turns = strobe->turns + speed * elapsed_seconds;
  strobe->turns = turns - floor(turns);
}

void strobe_draw(const Painter* painter, Rect area, const Strobe* strobe, Colour colour) {
  const double widest = painter->scale * WIDEST_PAIR;
  paint_rect(painter, area, COLOUR_WELL);
  paint_clip(painter, area);
  Rect rest = area;
  for (int index = 0; index < STROBE_ROWS; ++index) {
    const Rect row = cut_top(&rest, rest.height / (STROBE_ROWS - index));
    const double pair = widest / (1 << index);
    for (int stripe = 0; stripe * pair < area.width + widest; ++stripe) {
      const double x = area.x + (strobe->turns - 1) * widest + stripe * pair;
      paint_span(painter, rect_inset(row, 0, px(painter, 1)), x, x + pair / 2, colour);
    }
  }
  paint_unclip(painter);
}
