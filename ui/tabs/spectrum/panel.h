// What the lists of references and of tracks are both made of.
#pragma once

#include "ui/tabs/spectrum/state.h"
#include "ui/widgets/buttons.h"

/// Takes a row for buttons, and a gap, off the top of `rest`.
Rect panel_cut_row(const Painter* painter, Rect* rest);

/// A button that turns a setting on and off.
Button panel_switch(const Model* model, ViewSetting setting, const char* text, const char* hint);

/// A list in which each row ends in a button, whose id is `menu_id` and whose item is the row's.
void panel_draw_list(const TabContext* tab, const Canvas* canvas, Rect area, const Button* rows,
                     size_t count, int menu_id);

/// Wraps a few sentences at the bottom of `rest`, and cuts their room off it. Nothing if empty.
void panel_draw_note(const Painter* painter, Rect* rest, Colour colour, const char* text);

/// Adds a choice to the open menu, and notes what it does.
void panel_offer(const TabContext* tab, const char* text, bool ticked, int action, int argument);

/// Offers each of a list that ends with NULL, with its index as the argument.
void panel_offer_names(const TabContext* tab, const char* const* names, const char* current,
                       int action);
