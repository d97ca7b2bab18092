#include "ui/tabs/meters/loudness_graph.h"

#include "ui/draw/line_mask.h"
#include "ui/draw/rulers.h"
#include "ui/draw/text.h"
#include "ui/widgets/song_ruler.h"

enum { TICK_SPACING = 30, DASH_LENGTH = 6, OVER_MARK_HEIGHT = 7 };

// Around the target: down to a quiet passage, and up to the loudest of masters.
static const double BELOW_TARGET_LU = 22;
static const double ABOVE_TARGET_LU = 12;

LoudnessGraph loudness_graph_place(Rect area, double scale, const Model* model,
                                   double end_seconds) {
  const double target_lufs = model->view[VIEW_TARGET_LUFS];
  cut_left(&area, scaled(scale, RULER_WIDTH));
  cut_bottom(&area, scaled(scale, RULER_HEIGHT));
  // On whole pixels, so that the curves keep their shape as they scroll.
  const double pixel_seconds = (double)model->view[VIEW_LOUDNESS_SECONDS] / area.width;
  const double end_px = ceil(end_seconds / pixel_seconds);
  return (LoudnessGraph){
      area,
      {(end_px - area.width) * pixel_seconds, end_px * pixel_seconds, .length_px = area.width},
      {target_lufs - BELOW_TARGET_LU, target_lufs + ABOVE_TARGET_LU, area.height, .upward = true}};
}

LoudnessPoint loudness_graph_read(const LoudnessGraph* graph, const LoudnessLog* log, int x) {
  return loudness_log_read(log, axis_value(&graph->time, x - graph->plot.x),
                           axis_value(&graph->time, x - graph->plot.x + 1));
}

static double y_of(const LoudnessGraph* graph, double lufs) {
  return graph->plot.y + clamped(axis_pixel(&graph->lufs, lufs), 0, graph->plot.height + 4);
}

static void draw_levels(const Painter* painter, const LoudnessGraph* graph) {
  const Rect plot = graph->plot;
  const int margin = px(painter, TEXT_SMALL / 2.0);
  const Ticks ticks = axis_ticks(&graph->lufs, px(painter, TICK_SPACING));
  TextStyle style = {TEXT_SMALL, COLOUR_TEXT_DIM, ALIGN_RIGHT, false};
  for (size_t i = 0; i < ticks.count; ++i) {
    const double y = y_of(graph, ticks.values[i]);
    paint_rect(painter, (Rect){plot.x, (int)y, plot.width, 1}, COLOUR_GRID_LINE);
    text_draw(painter, style, plot.x - px(painter, 7),
              clamped(y, plot.y + margin, rect_bottom(plot) - margin),
              label_short(ticks.values[i], "").text);
  }
  style.colour = COLOUR_TEXT_FAINT;
  text_draw(painter, style, plot.x - px(painter, 7), rect_bottom(plot) + px(painter, 13), "LUFS");
}

static void draw_target(const Painter* painter, const LoudnessGraph* graph, double target_lufs) {
  const int y = (int)y_of(graph, target_lufs);
  const int dash = px(painter, DASH_LENGTH);
  for (int x = graph->plot.x; x < rect_right(graph->plot); x += 2 * dash) {
    cairo_rectangle(painter->cr, x, y, dash, px(painter, 1));
  }
  paint_set_colour(painter, COLOUR_IN_TUNE);
  cairo_fill(painter->cr);
  text_draw(painter, (TextStyle){TEXT_SMALL, COLOUR_IN_TUNE, ALIGN_LEFT, false},
            graph->plot.x + dash, y - px(painter, 8), "Target");
}

static void join(LineMask* line, const LoudnessGraph* graph, int x, float before_lufs, float lufs) {
  if (before_lufs > SILENCE_DB && lufs > SILENCE_DB) {
    line_mask_add(line, (Point){x - 0.5, y_of(graph, before_lufs)},
                  (Point){x + 0.5, y_of(graph, lufs)}, 1);
  }
}

static void draw_curves(const Painter* painter, const LoudnessGraph* graph, const LoudnessLog* log,
                        float limit_db) {
  const Rect plot = graph->plot;
  LineMask short_term = line_mask_begin(plot, 1.8 * painter->scale);
  LineMask integrated = line_mask_begin(plot, 1.4 * painter->scale);
  LineMask overs = line_mask_begin(plot, 2 * painter->scale);
  LoudnessPoint before = loudness_graph_read(graph, log, plot.x - 1);
  for (int x = plot.x; x < rect_right(plot); ++x) {
    const LoudnessPoint point = loudness_graph_read(graph, log, x);
    const int top = (int)y_of(graph, point.momentary_lufs);
    cairo_rectangle(painter->cr, x, top, 1, fmax(rect_bottom(plot) - top, 0));
    join(&short_term, graph, x, before.short_lufs, point.short_lufs);
    join(&integrated, graph, x, before.integrated_lufs, point.integrated_lufs);
    if (point.true_peak_db > limit_db) {
      line_mask_add(&overs, (Point){x + 0.5, plot.y},
                    (Point){x + 0.5, plot.y + px(painter, OVER_MARK_HEIGHT)}, 1);
    }
    before = point;
  }
  paint_set_colour(painter, faded(COLOUR_MOMENTARY, 0.55));
  cairo_fill(painter->cr);
  line_mask_paint(&integrated, painter, COLOUR_INTEGRATED);
  line_mask_paint(&short_term, painter, COLOUR_SHORT_TERM);
  line_mask_paint(&overs, painter, COLOUR_WARNING);
}

void loudness_graph_draw(const Painter* painter, const LoudnessGraph* graph, const Model* model,
                         const LoudnessLog* log) {
  const Rect plot = graph->plot;
  const Rect below = {plot.x, rect_bottom(plot), plot.width, px(painter, RULER_HEIGHT)};
  const int ruler_width = px(painter, RULER_WIDTH);
  paint_rect(painter, (Rect){plot.x - ruler_width, plot.y, ruler_width, plot.height + below.height},
             COLOUR_PANEL);
  paint_rect(painter, plot, COLOUR_WELL);
  draw_levels(painter, graph);
  song_ruler_draw(painter, below, model, &graph->time, 0);
  paint_clip(painter, plot);
  song_marks_draw(painter, plot, model, &graph->time);
  draw_curves(painter, graph, log, model->view[VIEW_PEAK_LIMIT_DB]);
  draw_target(painter, graph, model->view[VIEW_TARGET_LUFS]);
  paint_unclip(painter);
}
