#include "ui/draw/note_bars.h"

#include "plugin/protocol/utf8.h"
#include "ui/draw/keyboard.h"
#include "ui/draw/text.h"

#include <stdio.h>
#include <string.h>

static const double LEAST_BAR_PX = 3; // So that a note shows however far the roll is zoomed out
static const double SOFTEST_OPACITY = 0.25;
static const double LOUDEST_OPACITY = 0.5;
static const double TEXT_GAP_PX = 4;

static int column_at(const Axis* time, double seconds) {
  return pixel_within(axis_pixel(time, seconds) + 0.5, 0, time->length_px);
}

Rect note_bar(Rect area, const Plot* plot, const TimedNote* note) {
  if (note->end_seconds < plot->time.low || note->onset_seconds > plot->time.high) {
    return (Rect){0};
  }
  const double key = rintf(note->pitch);
  Rect bar = keyboard_lane(area, &plot->frequency, plot->tuning_hz, key - 0.5, key + 0.5);
  if (bar.height == 0 && (bar.y == area.y || bar.y == rect_bottom(area))) {
    return (Rect){0};
  }
  const int left = column_at(&plot->time, note->onset_seconds);
  const int width = column_at(&plot->time, note->end_seconds) - left;
  const int lacking = scaled(plot->scale, LEAST_BAR_PX) - bar.height;
  bar = lacking > 0 ? rect_inset(bar, 0, -(lacking + 1) / 2) : bar;
  return (Rect){area.x + left, bar.y, width > 1 ? width : 1, bar.height};
}

void note_bars_draw(const Painter* painter, Rect area, const Plot* plot, NoteSeries notes) {
  paint_clip(painter, area);
  cairo_set_operator(painter->cr, CAIRO_OPERATOR_LIGHTEN);
  for (size_t i = 0; i < notes.count; ++i) {
    const TimedNote* const note = &notes.items[i];
    Rect bar = note_bar(area, plot, note);
    if (bar.width > 0) {
      const double strength = clamped(note->velocity / 127.0, 0, 1);
      paint_rect(
          painter, bar,
          faded(COLOUR_NOTE, SOFTEST_OPACITY + strength * (LOUDEST_OPACITY - SOFTEST_OPACITY)));
      // A solid edge tells a repeated note from a held one.
      if (note->onset_seconds >= plot->time.low) {
        paint_rect(painter, cut_left(&bar, px(painter, bar.width > 4 ? 2 : 1)), COLOUR_NOTE);
      }
    }
  }
  paint_unclip(painter);
}

void note_label_draw(const Painter* painter, Rect bar, bool under, Colour colour,
                     const char* text) {
  const TextStyle style = {TEXT_SMALL, colour, ALIGN_CENTRE, true};
  const int gap = px(painter, TEXT_GAP_PX + TEXT_SMALL / 2.0);
  if (bar.width >= px(painter, TEXT_SMALL) &&
      text_width(painter, style, text) <= bar.width + px(painter, TEXT_GAP_PX)) {
    text_draw(painter, style, rect_middle_x(bar), under ? rect_bottom(bar) + gap : bar.y - gap,
              text);
  }
}

void note_cents_draw(const Painter* painter, Rect area, const Plot* plot, NoteSeries notes) {
  paint_clip(painter, area);
  for (size_t i = 0; i < notes.count; ++i) {
    const Rect bar = note_bar(area, plot, &notes.items[i]);
    if (bar.width > 0) {
      const double cents = rintf(cents_of(notes.items[i].pitch));
      note_label_draw(painter, bar, false,
                      fabs(cents) <= SUNG_IN_TUNE_CENTS ? COLOUR_IN_TUNE : COLOUR_WARNING,
                      label_signed(cents, 0, "").text);
    }
  }
  paint_unclip(painter);
}

Label label_chord(const char* harte) {
  static const char* const SUFFIXES[][2] = {{"maj", ""},       {"min", "m"},  {"min7", "m7"},
                                            {"hdim7", "m7♭5"}, {"maj6", "6"}, {"min6", "m6"}};
  Label label = {0};
  const char* const colon = strchr(harte, ':');
  if (colon && harte[0] >= 'A' && harte[0] <= 'G') {
    const char* suffix = colon + 1;
    for (size_t i = 0; i < sizeof SUFFIXES / sizeof *SUFFIXES; ++i) {
      suffix = strcmp(colon + 1, SUFFIXES[i][0]) ? suffix : SUFFIXES[i][1];
    }
    char bytes[sizeof label.text];
    snprintf(bytes, sizeof bytes, "%c%s%s", harte[0], harte[1] == '#' ? "♯" : "", suffix);
    utf8_copy_printable(label.text, sizeof label.text, bytes);
  }
  return label;
}

void chord_names_draw(const Painter* painter, Rect row, const Axis* time, ChordSeries chords) {
  const TextStyle style = {TEXT_NORMAL, COLOUR_TEXT, ALIGN_LEFT, true};
  for (size_t i = 0; i < chords.count; ++i) {
    const int left = column_at(time, chords.items[i].seconds);
    const int right =
        i + 1 < chords.count ? column_at(time, chords.items[i + 1].seconds) : time->length_px;
    const Label label = right - left > 1 ? label_chord(chords.items[i].name) : (Label){0};
    if (label.text[0]) {
      Rect box = {row.x + left, row.y, right - left - 1, row.height};
      paint_rect(painter, box, COLOUR_HOVER);
      cut_left(&box, px(painter, TEXT_GAP_PX));
      // Cut short, "Am7" would read as another chord.
      if (text_width(painter, style, label.text) <= box.width) {
        text_draw_in(painter, style, box, label.text);
      }
    }
  }
}
