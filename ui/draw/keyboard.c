#include "ui/draw/keyboard.h"

#include "plugin/protocol/notes.h"
#include "ui/draw/labels.h"
#include "ui/draw/text.h"

enum { LOWEST_NOTE = 0, HIGHEST_NOTE = 191 }; // 8 Hz to above half the highest sample rate

enum { LOWEST_NAMED = 12, HIGHEST_NAMED = 131 }; // Octaves 0 to 9, whose names fit on a key

static const double BLACK_KEY_SHARE = 0.44; // Of the width; the rest has room for a name
static const double NAME_SIZE = 9;

typedef struct {
  const Painter* painter;
  Rect area;
  const Axis* frequency;
  double tuning_hz;
} Keyboard;

Rect keyboard_lane(Rect area, const Axis* frequency, double tuning_hz, double low_note,
                   double high_note) {
  const double top = axis_pixel(frequency, hz_of_note(high_note, tuning_hz));
  const double bottom = axis_pixel(frequency, hz_of_note(low_note, tuning_hz));
  const int first = pixel_within(top + 0.5, 0, area.height);
  return (Rect){area.x, area.y + first, area.width,
                pixel_within(bottom + 0.5, 0, area.height) - first};
}

/// A white key reaches to the middle of a black neighbour.
static Rect key_rect(const Keyboard* keys, int note) {
  const bool black = note_is_black(note);
  Rect key = keyboard_lane(keys->area, keys->frequency, keys->tuning_hz,
                           note - (note_is_black(note - 1) ? 1 : 0.5),
                           note + (note_is_black(note + 1) ? 1 : 0.5));
  return black ? cut_right(&key, (int)(key.width * BLACK_KEY_SHARE)) : key;
}

static double note_y(const Keyboard* keys, double note) {
  return keys->area.y + axis_pixel(keys->frequency, hz_of_note(note, keys->tuning_hz));
}

static void draw_white_key(const Keyboard* keys, int note, int lit_note) {
  Rect key = key_rect(keys, note);
  if (note == lit_note || note == 60) {
    paint_rect(keys->painter, key, note == lit_note ? COLOUR_PITCH : COLOUR_MIDDLE_C);
  }
  if (key.height >= 3) {
    const bool roomy = key.height >= px(keys->painter, 12);
    paint_rect(keys->painter, cut_bottom(&key, 1), faded(COLOUR_BLACK_KEY, roomy ? 0.55 : 0.16));
  }
}

/// Every white key that has room is named; else each C, as far as those have room.
static void draw_names(const Keyboard* keys) {
  const TextStyle style = {NAME_SIZE, COLOUR_BLACK_KEY, ALIGN_LEFT, false};
  const double room = px(keys->painter, NAME_SIZE + 1);
  for (int note = LOWEST_NAMED; note <= HIGHEST_NAMED; ++note) {
    const double y = note_y(keys, note);
    const double below = note_y(keys, note - (note % 12 == 0 ? 12 : 1));
    if (!note_is_black(note) && below - y >= room && y > keys->area.y + room / 3 &&
        y < rect_bottom(keys->area) - room / 3) {
      text_draw(keys->painter, style, keys->area.x + px(keys->painter, 2), y,
                label_note(note).text);
    }
  }
}

void keyboard_draw(const Painter* painter, Rect area, const Axis* frequency, double tuning_hz,
                   int lit_note) {
  const Keyboard keys = {painter, area, frequency, tuning_hz};
  paint_rect(painter, area, COLOUR_WHITE_KEY);
  for (int note = LOWEST_NOTE; note <= HIGHEST_NOTE; ++note) {
    if (!note_is_black(note)) {
      draw_white_key(&keys, note, lit_note);
    }
  }
  for (int note = LOWEST_NOTE; note <= HIGHEST_NOTE; ++note) {
    if (note_is_black(note)) {
      paint_rect(painter, key_rect(&keys, note),
                 note == lit_note ? COLOUR_PITCH : COLOUR_BLACK_KEY);
    }
  }
  draw_names(&keys);
}
