#include "ui/widgets/popup.h"

#include "plugin/protocol/utf8.h"
#include "ui/draw/text.h"
#include "ui/widgets/buttons.h"

#include <string.h>

enum { SPOT_CHOICE = 1, SPOT_FIELD };
enum { LEAST_FIELD_WIDTH = 220, FIELD_PADDING = 8 };

void popup_open_menu(Popup* popup, Spot owner) {
  *popup = (Popup){.kind = POPUP_MENU, .owner = owner};
}

void popup_add_choice(Popup* popup, const char* text, bool ticked) {
  if (popup->count < MENU_MAX_CHOICES) {
    utf8_copy_printable(popup->choices[popup->count].text, sizeof(Label), text);
    popup->ticked[popup->count++] = ticked;
  }
}

void popup_open_field(Popup* popup, Spot owner, const char* text, size_t most_bytes) {
  *popup = (Popup){.kind = POPUP_FIELD,
                   .owner = owner,
                   .most_bytes = most_bytes < FIELD_MAX_BYTES ? most_bytes : FIELD_MAX_BYTES,
                   .selected = true};
  utf8_copy_printable(popup->text, popup->most_bytes, text);
}

/// Draws a border around `box`, moved as needed to stay on the canvas, and returns its inside.
static Rect draw_frame(const Canvas* canvas, Rect box, Colour colour) {
  const Rect room = rect_inset(canvas->area, 1, 1);
  box.width = (int)fmin(box.width, room.width);
  box.x = (int)clamped(box.x, room.x, rect_right(room) - box.width);
  box.y = (int)clamped(box.y, room.y, rect_bottom(room) - box.height);
  paint_rect(canvas->painter, rect_inset(box, -1, -1), colour);
  return box;
}

static void draw_menu(Popup* popup, const Canvas* canvas) {
  const Painter* const painter = canvas->painter;
  const Rect owner = popup->owner.box;
  Button rows[MENU_MAX_CHOICES];
  int width = owner.width;
  for (size_t i = 0; i < popup->count; ++i) {
    rows[i] = (Button){.text = popup->choices[i].text,
                       .hint = popup->owner.hint,
                       .id = SPOT_CHOICE,
                       .item = (int)i,
                       .on = popup->ticked[i],
                       .colour = popup->colours[i]};
    width = (int)fmax(width, button_width(painter, &rows[i]) + px(painter, GAP));
  }
  const int row_height = px(painter, BUTTON_HEIGHT);
  const int above = owner.y - canvas->area.y;
  const int below = rect_bottom(canvas->area) - rect_bottom(owner);
  const int room = (above > below ? above : below) - px(painter, GAP);
  const int height = row_height * (int)clamped(room / (double)row_height, 1, (double)popup->count);
  const int y = above > below ? owner.y - height - 2 : rect_bottom(owner) + 2;
  list_draw(canvas, draw_frame(canvas, (Rect){owner.x, y, width, height}, COLOUR_TICK), rows,
            popup->count, &popup->scrolled);
}

static void draw_field(const Popup* popup, const Canvas* canvas) {
  const Painter* const painter = canvas->painter;
  const TextStyle style = {TEXT_NORMAL, COLOUR_TEXT, ALIGN_LEFT, false};
  Rect box = popup->owner.box;
  box.width = (int)fmax(box.width, px(painter, LEAST_FIELD_WIDTH));
  box.height = px(painter, BUTTON_HEIGHT);
  box = draw_frame(canvas, box, COLOUR_PITCH);
  canvas_add_spot(canvas, (Spot){box, SPOT_FIELD, 0, "Return keeps it, and Escape does not"});
  paint_rect(painter, box, COLOUR_WELL);
  paint_clip(painter, box);
  const Rect inside = rect_inset(box, px(painter, FIELD_PADDING), px(painter, 4));
  const int width = (int)ceil(text_width(painter, style, popup->text));
  const int x = inside.x - (int)fmax(width - inside.width, 0); // The end stays in view
  if (popup->selected) {
    paint_rect(painter, (Rect){x, inside.y, width, inside.height}, COLOUR_SELECTED);
  }
  text_draw(painter, style, x, rect_middle_y(inside), popup->text);
  paint_rect(painter, (Rect){x + width, inside.y, px(painter, 1), inside.height}, COLOUR_PITCH);
  paint_unclip(painter);
}

void popup_draw(Popup* popup, const Canvas* canvas) {
  if (popup->kind == POPUP_MENU) {
    draw_menu(popup, canvas);
  } else if (popup->kind == POPUP_FIELD) {
    draw_field(popup, canvas);
  }
}

static bool close_with(Popup* popup, GestureKind kind, int item, Gesture* outcome) {
  *outcome = (Gesture){.kind = kind, .spot = popup->owner, .text = popup->text};
  outcome->spot.item = item;
  popup->kind = POPUP_CLOSED;
  return true;
}

bool popup_gesture(Popup* popup, const Gesture* gesture, Gesture* outcome) {
  popup->scrolled += gesture->notches;
  // The second press of a double click would choose from a menu that the first has just opened.
  if (gesture->kind != GESTURE_PRESS) {
    return false;
  }
  if (gesture->spot.id == SPOT_CHOICE) {
    return close_with(popup, GESTURE_CHOOSE, gesture->spot.item, outcome);
  }
  if (gesture->spot.id == SPOT_FIELD) {
    popup->selected = false;
    return false;
  }
  if (popup->kind == POPUP_FIELD && !popup->selected) { // Untouched, it was only looked at
    return close_with(popup, GESTURE_ENTER, popup->owner.item, outcome);
  }
  popup->kind = POPUP_CLOSED;
  return false;
}

/// Puts `typed` in place of the selection or at the end, if all of it fits.
static void type(Popup* popup, const char* typed) {
  const size_t kept = popup->selected ? 0 : strlen(popup->text);
  const size_t length = strlen(typed);
  if (kept + length < popup->most_bytes) {
    utf8_copy_printable(popup->text + kept, length + 1, typed);
    popup->selected = false;
  }
}

bool popup_key(Popup* popup, const Key* key, Gesture* outcome) {
  if (popup->kind != POPUP_FIELD) {
    return false;
  }
  switch (key->kind) {
  case KEY_TEXT:
    type(popup, key->text);
    break;
  case KEY_BACKSPACE:
    text_drop_last(popup->text);
    type(popup, "");
    break;
  case KEY_RETURN:
    return close_with(popup, GESTURE_ENTER, popup->owner.item, outcome);
  case KEY_ESCAPE:
    popup->kind = POPUP_CLOSED;
    break;
  }
  return false;
}
