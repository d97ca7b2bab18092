#include "ui/tabs/spectrum/panel.h"

#include "ui/draw/text.h"

#include <string.h>

enum { MENU_BUTTON_WIDTH = 24, SCROLL_BAR_ROOM = 4, NOTE_LINE_HEIGHT = 13, MAX_NOTE_LINES = 8 };

Rect panel_cut_row(const Painter* painter, Rect* rest) {
  const Rect row = cut_top(rest, px(painter, BUTTON_HEIGHT));
  cut_top(rest, px(painter, GAP));
  return row;
}

Button panel_switch(const Model* model, ViewSetting setting, const char* text, const char* hint) {
  return (Button){text, hint, SPOT_SWITCH, (int)setting, .on = model->view[setting] > 0};
}

void panel_draw_list(const TabContext* tab, const Canvas* canvas, Rect area, const Button* rows,
                     size_t count, int menu_id) {
  SpectrumState* const state = tab->state;
  const Painter* const painter = canvas->painter;
  const int height = px(painter, BUTTON_HEIGHT);
  if (area.height < height) {
    return;
  }
  list_draw(canvas, area, rows, count, &state->scrolled);
  const bool scrolls = (size_t)(area.height / height) < count;
  cut_right(&area, scrolls ? px(painter, SCROLL_BAR_ROOM) - 1 : 0);
  Rect column = cut_right(&area, px(painter, MENU_BUTTON_WIDTH));
  for (size_t row = (size_t)-state->scrolled; row < count && column.height >= height; ++row) {
    button_draw(canvas, cut_top(&column, height),
                &(Button){"…", "More choices", menu_id, rows[row].item, .on = rows[row].on});
  }
}

/// The bytes of `text` that go on one line: whole words, and at least one.
static size_t line_length(const Painter* painter, TextStyle style, const char* text, int width) {
  size_t length = strcspn(text, " ");
  while (text[length]) {
    const size_t longer = length + 1 + strcspn(text + length + 1, " ");
    if (text_width(painter, style, line_printf("%.*s", (int)longer, text).text) > width) {
      break;
    }
    length = longer;
  }
  return length;
}

void panel_draw_note(const Painter* painter, Rect* rest, Colour colour, const char* text) {
  const TextStyle style = {TEXT_SMALL, colour, ALIGN_LEFT, false};
  const int line_height = px(painter, NOTE_LINE_HEIGHT);
  Line lines[MAX_NOTE_LINES];
  int count = 0;
  for (; *text && count < MAX_NOTE_LINES && (count + 1) * line_height <= rest->height; ++count) {
    const size_t length = line_length(painter, style, text, rest->width);
    lines[count] = line_printf("%.*s", (int)length, text);
    text += length + (text[length] == ' ');
  }
  Rect room = cut_bottom(rest, count * line_height);
  cut_bottom(rest, count > 0 ? px(painter, GAP) : 0);
  for (int i = 0; i < count; ++i) {
    text_draw_in(painter, style, cut_top(&room, line_height), lines[i].text);
  }
}

void panel_offer(const TabContext* tab, const char* text, bool ticked, int action, int argument) {
  OpenMenu* const menu = &((SpectrumState*)tab->state)->menu;
  menu->choices[tab->popup->count].action = action;
  menu->choices[tab->popup->count].argument = argument;
  popup_add_choice(tab->popup, text, ticked);
}

void panel_offer_names(const TabContext* tab, const char* const* names, const char* current,
                       int action) {
  for (int i = 0; names[i]; ++i) {
    panel_offer(tab, names[i], strcmp(names[i], current) == 0, action, i);
  }
}
