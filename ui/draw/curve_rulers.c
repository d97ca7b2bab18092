#include "ui/draw/curve_rulers.h"

#include "plugin/protocol/notes.h"
#include "ui/draw/rulers.h"
#include "ui/draw/text.h"

enum { FREQUENCY_SPACING = 44, LEVEL_SPACING = 22, KEY_NAME_SIZE = 9, KEY_NAME_WIDTH = 20 };

static const double BLACK_KEY_SHARE = 0.5; // Of the height; the rest has room for a name

static Ticks frequency_ticks(const Painter* painter, const CurvePlot* plot) {
  return axis_ticks(&plot->frequency, px(painter, FREQUENCY_SPACING));
}

static Ticks upward_ticks(const Painter* painter, const CurvePlot* plot) {
  return axis_ticks(&plot->level, px(painter, LEVEL_SPACING));
}

static int level_row(const CurvePlot* plot, double level_db) {
  return plot->area.y + pixel_within(axis_pixel(&plot->level, level_db), 0, plot->area.height - 1);
}

void curve_grid_draw(const Painter* painter, const CurvePlot* plot) {
  const Rect area = plot->area;
  const Ticks across = frequency_ticks(painter, plot);
  const Ticks upward = upward_ticks(painter, plot);
  paint_rect(painter, area, COLOUR_WELL);
  ruler_draw_grid_across(painter, area, &plot->frequency, &across);
  for (size_t i = 0; i < upward.count; ++i) {
    paint_rect(painter, (Rect){area.x, level_row(plot, upward.values[i]), area.width, 1},
               COLOUR_GRID_LINE);
  }
}

void curve_ruler_draw_frequency(const Painter* painter, Rect area, const CurvePlot* plot) {
  const TextStyle style = {TEXT_SMALL, COLOUR_TEXT_DIM, ALIGN_CENTRE, false};
  const Ticks ticks = frequency_ticks(painter, plot);
  for (size_t i = 0; i < ticks.count; ++i) {
    const Label label = label_short_hz(ticks.values[i]);
    const double margin = ceil(text_width(painter, style, label.text) / 2);
    const double x = curve_plot_x(plot, ticks.values[i]);
    text_draw(painter, style, clamped(x, area.x + margin, rect_right(area) - margin),
              rect_middle_y(area), label.text);
  }
}

void curve_ruler_draw_level(const Painter* painter, Rect area, const CurvePlot* plot) {
  const TextStyle style = {TEXT_SMALL, COLOUR_TEXT_DIM, ALIGN_RIGHT, false};
  const Ticks ticks = upward_ticks(painter, plot);
  const int margin = px(painter, TEXT_SMALL / 2.0);
  for (size_t i = 0; i < ticks.count; ++i) {
    const double y = level_row(plot, ticks.values[i]) + 0.5;
    text_draw(painter, style, rect_right(area) - margin,
              clamped(y, area.y + margin, rect_bottom(area) - margin),
              label_signed(ticks.values[i], 0, "").text);
  }
}

/// The columns of `area` between two notes, which may have fractions.
static Rect between_notes(Rect area, const CurvePlot* plot, double tuning_hz, double low_note,
                          double high_note) {
  const double left = curve_plot_x(plot, hz_of_note(low_note, tuning_hz));
  const double right = curve_plot_x(plot, hz_of_note(high_note, tuning_hz));
  const int first = pixel_within(left + 0.5, area.x, rect_right(area));
  return (Rect){first, area.y, pixel_within(right + 0.5, area.x, rect_right(area)) - first,
                area.height};
}

/// A white key reaches to the middle of a black neighbour.
static Rect key_across(Rect area, const CurvePlot* plot, double tuning_hz, int note) {
  Rect key = between_notes(area, plot, tuning_hz, note - (note_is_black(note - 1) ? 1 : 0.5),
                           note + (note_is_black(note + 1) ? 1 : 0.5));
  return note_is_black(note) ? cut_top(&key, (int)(key.height * BLACK_KEY_SHARE)) : key;
}

/// Every white key is named if it has room, and otherwise each C.
static void name_key(const Painter* painter, Rect area, Rect key, int note, double semitone_px) {
  const TextStyle style = {KEY_NAME_SIZE, COLOUR_BLACK_KEY, ALIGN_CENTRE, false};
  const int room = px(painter, KEY_NAME_WIDTH);
  const double x = rect_middle_x(key);
  if (semitone_px * (note % 12 == 0 ? 12 : 1.5) >= room && x >= area.x + room / 2.0 &&
      x <= rect_right(area) - room / 2.0) {
    text_draw(painter, style, x, area.y + area.height * (1 + BLACK_KEY_SHARE) / 2,
              label_note(note).text);
  }
}

void curve_keyboard_draw(const Painter* painter, Rect area, const CurvePlot* plot, double tuning_hz,
                         int lit_note) {
  const int lowest = (int)note_of_hz(fmax(plot->frequency.low, 1), tuning_hz) - 1;
  const int highest = (int)note_of_hz(plot->frequency.high, tuning_hz) + 2;
  paint_rect(painter, area, COLOUR_WHITE_KEY);
  for (int note = lowest; note <= highest; ++note) {
    Rect key = key_across(area, plot, tuning_hz, note);
    if (!note_is_black(note) && key.width >= 3) {
      const Colour face = note == 60 ? COLOUR_MIDDLE_C : COLOUR_WHITE_KEY;
      paint_rect(painter, key, note == lit_note ? COLOUR_PITCH : face);
      paint_rect(painter, cut_right(&key, 1), faded(COLOUR_BLACK_KEY, 0.3));
    }
  }
  for (int note = lowest; note <= highest; ++note) {
    const Rect key = key_across(area, plot, tuning_hz, note);
    if (note_is_black(note)) {
      paint_rect(painter, key, note == lit_note ? COLOUR_PITCH : COLOUR_BLACK_KEY);
    } else {
      const double hz = hz_of_note(note, tuning_hz);
      name_key(painter, area, key, note,
               curve_plot_x(plot, hz_of_note(note + 1, tuning_hz)) - curve_plot_x(plot, hz));
    }
  }
}
