#include "ui/tabs/spectrogram/lag_panel.h"

#include "ui/draw/line_mask.h"
#include "ui/draw/rulers.h"
#include "ui/draw/text.h"
#include "ui/widgets/badge.h"

#include <string.h>

enum { TICK_SPACING = 64 };

static const double PAST_LONGEST_PERIOD = 1.1;
static const double VALUE_LIMIT = 1.15;        // Leaves room above a perfect repeat
static const double PITCH_REACH_SECONDS = 0.2; // An estimate any older says nothing of this curve

#define COLOUR_CURVE 0xFFF59A6BU

void lag_curve_take(LagCurve* lags, const Model* model, const DisplayMessage* message) {
  if (message->bytes.size >= 2 && message->bytes.size <= DISPLAY_MAX_LAGS) {
    lags->seconds = model_seconds(model, message->position);
    lags->step_seconds = message->span / (double)message->sample_rate;
    lags->count = message->bytes.size;
    memcpy(lags->points, message->bytes.data, lags->count);
  }
}

/// In milliseconds: a little more than the longest period searched, if the curve goes that far.
static Axis lag_axis(const LagCurve* lags, const Model* model, int width) {
  const double lowest_hz = fminf(model->ports[PORT_PITCH_MIN], model->ports[PORT_PITCH_MAX]);
  const double known_seconds = lags->count ? (lags->count - 1) * lags->step_seconds : INFINITY;
  return (Axis){.high = 1000 * fmin(PAST_LONGEST_PERIOD / lowest_hz, known_seconds),
                .length_px = width};
}

static double value_y(Rect area, double value) {
  return rect_middle_y(area) - value / VALUE_LIMIT * area.height / 2;
}

static void draw_rulers(const Painter* painter, Rect area, Rect below, const Axis* lag_ms) {
  const Ticks ticks = axis_ticks(lag_ms, px(painter, TICK_SPACING));
  paint_rect(painter, (Rect){0, area.y, area.x, area.height}, COLOUR_PANEL);
  paint_rect(painter, below, COLOUR_PANEL);
  ruler_draw_numbers(painter, below, lag_ms, &ticks, " ms");
  ruler_draw_grid_across(painter, area, lag_ms, &ticks);
  const int step = area.height > px(painter, 48) ? 1 : 2;
  for (int value = step - 2; value <= 1; value += step) {
    const double y = value_y(area, value);
    paint_rect(painter, (Rect){area.x, (int)y, area.width, 1},
               value ? COLOUR_GRID_LINE : faded(COLOUR_GRID, 0.22));
    text_draw(painter, (TextStyle){TEXT_SMALL, COLOUR_TEXT_DIM, ALIGN_RIGHT, false},
              area.x - px(painter, 7),
              clamped(y, area.y + px(painter, 6), rect_bottom(area) - px(painter, 6)),
              label_signed(value, 0, "").text);
  }
}

static Point curve_point(Rect area, const Axis* lag_ms, const LagCurve* lags, uint32_t index) {
  return (Point){area.x + axis_pixel(lag_ms, 1000 * index * lags->step_seconds),
                 value_y(area, (double)lags->points[index] / DISPLAY_LAG_FULL_SCALE)};
}

static void draw_curve(const Painter* painter, Rect area, const Axis* lag_ms,
                       const LagCurve* lags) {
  LineMask mask = line_mask_begin(area, 1.5 * painter->scale);
  for (uint32_t index = 1; index < lags->count; ++index) {
    line_mask_add(&mask, curve_point(area, lag_ms, lags, index - 1),
                  curve_point(area, lag_ms, lags, index), 1);
  }
  line_mask_paint(&mask, painter, COLOUR_CURVE);
}

/// The estimate at the curve's time, or the newest if that is still to come. 0 for none.
static double chosen_hz(const LagCurve* lags, const Model* model) {
  const PitchSeries* const pitches = &model->history.pitches;
  if (pitches->count == 0 || lags->count == 0) {
    return 0;
  }
  const size_t index = pitches_find(pitches, lags->seconds);
  const PitchPoint* const pitch = &pitches->items[index - (index == pitches->count)];
  return fabs(pitch->seconds - lags->seconds) < PITCH_REACH_SECONDS ? pitch->hz : 0;
}

static void draw_period(const Painter* painter, Rect area, const Axis* lag_ms, double hz) {
  const int width = px(painter, 2);
  const int x = area.x + pixel_within(axis_pixel(lag_ms, 1000 / hz), 0, 2 * area.width);
  const Line line = line_printf("Period %s  ·  %s", label_number(1000 / hz, 2, " ms").text,
                                label_number(hz, 1, " Hz").text);
  paint_rect(painter, (Rect){x - width / 2, area.y, width, area.height}, COLOUR_PITCH);
  badge_draw(painter, area, x + px(painter, 8), rect_bottom(area), line.text, COLOUR_PITCH);
}

Rect lag_panel_draw(const Painter* painter, Rect area, const LagCurve* lags, const Model* model) {
  cut_left(&area, px(painter, RULER_WIDTH));
  const Rect below = cut_bottom(&area, px(painter, RULER_HEIGHT));
  const Axis lag_ms = lag_axis(lags, model, area.width);
  const double hz = chosen_hz(lags, model);
  paint_rect(painter, area, COLOUR_WELL);
  draw_rulers(painter, area, below, &lag_ms);
  paint_clip(painter, area);
  draw_curve(painter, area, &lag_ms, lags);
  if (hz > 0) {
    draw_period(painter, area, &lag_ms, hz);
  }
  paint_unclip(painter);
  return area;
}
