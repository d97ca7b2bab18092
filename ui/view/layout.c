#include "ui/view/layout.h"

#include "ui/draw/keyboard.h"
#include "ui/draw/rulers.h"

enum { HEADER_HEIGHT = 38, STATUS_HEIGHT = 24, CONTROL_HEIGHT = 38, BRAND_WIDTH = 98, GAP = 6 };
enum { NARROWEST_SPECTRUM = 120, WIDEST_SPECTRUM = 280 };

static const double SPECTRUM_SHARE = 0.18;
static const double LARGE_TUNER_SHARE = 0.4;
static const double LAGS_SHARE = 0.48;

static void place_buttons(Layout* layout) {
  static const double WIDTHS[BUTTON_COUNT] = {84, 58, 58, 52, 112, 64, 72};
  const double scale = layout->scale;
  Rect row = rect_inset(layout->header, scaled(scale, MARGIN), scaled(scale, GAP));
  cut_left(&row, scaled(scale, BRAND_WIDTH));
  for (int button = 0; button < BUTTON_FREEZE; ++button) {
    layout->buttons[button] = cut_left(&row, scaled(scale, WIDTHS[button]));
  }
  for (int button = BUTTON_COUNT - 1; button >= BUTTON_FREEZE; --button) {
    layout->buttons[button] = cut_right(&row, scaled(scale, WIDTHS[button]));
    cut_right(&row, scaled(scale, GAP));
  }
}

/// The first row is lowest, so it stays under the pointer as the others open.
static void place_controls(Layout* layout, Rect* rest, int rows) {
  const int gap = scaled(layout->scale, GAP);
  for (int row = 0; row < rows; ++row) {
    Rect strip = rect_inset(cut_bottom(rest, scaled(layout->scale, CONTROL_HEIGHT)),
                            scaled(layout->scale, MARGIN) - gap / 2, 0);
    cut_bottom(&strip, scaled(layout->scale, GAP - 2));
    for (int column = 0; column < CONTROL_COLUMNS; ++column) {
      const Rect cell = cut_left(&strip, strip.width / (CONTROL_COLUMNS - column));
      layout->controls[row][column] = rect_inset(cell, gap / 2, 0);
    }
  }
}

static void place_lags(Layout* layout, Rect* rest) {
  Rect pane = cut_bottom(rest, (int)(rest->height * LAGS_SHARE));
  cut_left(&pane, scaled(layout->scale, RULER_WIDTH));
  layout->lag_ruler = cut_bottom(&pane, scaled(layout->scale, RULER_HEIGHT));
  layout->lags = pane;
}

static void place_plot(Layout* layout, Rect rest) {
  const double scale = layout->scale;
  const Rect below = cut_bottom(&rest, scaled(scale, RULER_HEIGHT + COLOUR_BAR_THICKNESS));
  layout->hz_ruler = cut_left(&rest, scaled(scale, RULER_WIDTH));
  layout->keyboard = cut_left(&rest, scaled(scale, KEYBOARD_WIDTH));
  layout->spectrum =
      cut_right(&rest, pixel_within(rest.width * SPECTRUM_SHARE, scaled(scale, NARROWEST_SPECTRUM),
                                    scaled(scale, WIDEST_SPECTRUM)));
  cut_right(&rest, scaled(scale, GAP + 2));
  layout->plot = rest;
  layout->time_ruler = (Rect){rest.x, below.y, rest.width, below.height};
  layout->colour_bar = (Rect){layout->spectrum.x, below.y, layout->spectrum.width, below.height};
}

Layout layout_compute(const Model* model, int width, int height, double scale) {
  scale = fmin(scale, fmin((double)width / MIN_WIDTH, (double)height / MIN_HEIGHT));
  Layout layout = {.scale = scale, .whole = {0, 0, width, height}};
  Rect rest = layout.whole;
  layout.header = cut_top(&rest, scaled(scale, HEADER_HEIGHT));
  layout.status = cut_bottom(&rest, scaled(scale, STATUS_HEIGHT));
  place_buttons(&layout);
  place_controls(&layout, &rest, model->view[VIEW_ALL_CONTROLS] != 0 ? CONTROL_ROWS : 1);
  const double tuner_share = model->view[VIEW_LARGE_TUNER] != 0 ? LARGE_TUNER_SHARE : 0;
  layout.tuner = cut_top(&rest, pixel_within(rest.height * tuner_share, scaled(scale, TUNER_HEIGHT),
                                             width * TUNER_HEIGHT / TUNER_LEAST_WIDTH));
  cut_right(&rest, scaled(scale, MARGIN));
  if (model_view_mode(model) == VIEW_MODE_AUTOCORRELATION) {
    place_lags(&layout, &rest);
  }
  place_plot(&layout, rest);
  return layout;
}
