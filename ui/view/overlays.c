#include "ui/view/overlays.h"

#include "plugin/protocol/notes.h"
#include "ui/draw/rulers.h"
#include "ui/draw/spectrogram.h"
#include "ui/draw/text.h"
#include "ui/model/vibrato.h"

#include <stdio.h>

enum { BADGE_HEIGHT = 24, BADGE_PADDING = 9, BADGE_MARGIN = 6, POINTER_CLEARANCE = 12 };
enum { PHASE_LEGEND_WIDTH = 150, PHASE_LEGEND_HEIGHT = 38 };

#define COLOUR_HAIRLINE faded(COLOUR_TEXT, 0.35)

static const TextStyle BADGE_STYLE = {TEXT_NORMAL, COLOUR_TEXT, ALIGN_CENTRE, false};

static Rect draw_plate(const Painter* painter, Rect area, Rect wanted) {
  const Rect room = rect_inset(area, px(painter, BADGE_MARGIN), px(painter, BADGE_MARGIN));
  wanted.x = (int)fmax(fmin(wanted.x, rect_right(room) - wanted.width), room.x);
  wanted.y = (int)fmax(fmin(wanted.y, rect_bottom(room) - wanted.height), room.y);
  paint_rounded(painter, wanted, 5, faded(COLOUR_PANEL, 0.88));
  return wanted;
}

static int badge_width(const Painter* painter, const char* text) {
  return (int)text_width(painter, BADGE_STYLE, text) + 2 * px(painter, BADGE_PADDING);
}

void overlay_draw_badge(const Painter* painter, Rect area, int x, int y, const char* text,
                        Colour colour) {
  const Rect wanted = {x, y, badge_width(painter, text), px(painter, BADGE_HEIGHT)};
  TextStyle style = BADGE_STYLE;
  style.colour = colour;
  text_draw_in(painter, style, draw_plate(painter, area, wanted), text);
}

Readout readout_at(const Scene* scene, int x, int y) {
  const Rect area = scene->layout.plot;
  const Plot plot = scene_plot(scene);
  const Axis age = scene_age_axis(scene);
  const int column = pixel_within(x - area.x, 0, area.width - 1);
  const int row = y - area.y;
  return (Readout){axis_value(&age, column + 0.5), axis_value(&plot.frequency, row + 0.5),
                   spectrogram_level_db(&plot, column, row)};
}

void overlay_draw_hairline(const Painter* painter, Rect area, int y) {
  paint_rect(painter, (Rect){area.x, y, area.width, 1}, COLOUR_HAIRLINE);
}

void overlay_draw_readout(const Painter* painter, const Scene* scene, int x, int y) {
  const Rect area = scene->layout.plot;
  const Readout readout = readout_at(scene, x, y);
  const double note = note_of_hz(readout.hz, scene->model->ports[PORT_TUNING]);
  char text[6 * sizeof(Label)];
  snprintf(
      text, sizeof text, "%s   %s   %s %s   %s", label_number(readout.age_seconds, 2, " s").text,
      label_number(readout.hz, readout.hz < 1000 ? 1 : 0, " Hz").text,
      label_note((int)lround(note)).text, label_signed(100 * (note - round(note)), 0, " ¢").text,
      readout.level_db < COLUMN_FLOOR_DB ? "no data"
                                         : label_number(readout.level_db, 1, " dB").text);

  paint_clip(painter, area);
  overlay_draw_hairline(painter, area, y);
  paint_rect(painter, (Rect){x, area.y, 1, area.height}, COLOUR_HAIRLINE);
  const int clearance = px(painter, POINTER_CLEARANCE);
  const int above = y - clearance - px(painter, BADGE_HEIGHT);
  overlay_draw_badge(painter, area, x + clearance, above > area.y ? above : y + 2 * clearance, text,
                     COLOUR_TEXT);
  paint_unclip(painter);
}

static void draw_vibrato(const Painter* painter, const Scene* scene) {
  const Rect area = scene->layout.plot;
  const PitchSeries* const pitches = &scene->model->history.pitches;
  const Vibrato vibrato = vibrato_measure(pitches, scene->shown_seconds - scene->back_seconds);
  char text[3 * sizeof(Label)] = "No vibrato";
  if (vibrato.rate_hz > 0) {
    snprintf(text, sizeof text, "Vibrato  %s  ±%s", label_number(vibrato.rate_hz, 1, " Hz").text,
             label_number(vibrato.extent_cents, 0, " ¢").text);
  }
  overlay_draw_badge(painter, area, area.x, area.y, text,
                     vibrato.rate_hz > 0 ? COLOUR_PITCH : COLOUR_TEXT_DIM);
}

static void draw_phase_legend(const Painter* painter, Rect area) {
  const Rect wanted = {area.x, area.y, px(painter, PHASE_LEGEND_WIDTH),
                       px(painter, PHASE_LEGEND_HEIGHT)};
  const int padding = px(painter, BADGE_PADDING);
  ruler_draw_phase_bar(painter, rect_inset(draw_plate(painter, area, wanted), padding, padding));
}

void overlay_draw_notes(const Painter* painter, const Scene* scene) {
  const Rect area = scene->layout.plot;
  const ViewMode mode = model_view_mode(scene->model);
  paint_clip(painter, area);
  if (scene->model->history.columns.count == 0) {
    text_draw_in(painter, (TextStyle){14, COLOUR_TEXT_FAINT, ALIGN_CENTRE, false}, area,
                 "Waiting for audio");
  } else if (mode == VIEW_MODE_PITCH) {
    draw_vibrato(painter, scene);
  } else if (mode == VIEW_MODE_PHASE) {
    draw_phase_legend(painter, area);
  }
  paint_unclip(painter);
}
