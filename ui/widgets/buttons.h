// Buttons, rows of choices and lists. Each draws itself and adds its spots; a click on one comes
// to the tab as a gesture with that id.
#pragma once

#include "ui/widgets/canvas.h"

/// In pixels of the design.
enum { BUTTON_HEIGHT = 24, TOOLBAR_HEIGHT = BUTTON_HEIGHT + GAP };

typedef struct {
  const char* text;
  const char* hint;
  int id, item;
  bool on;
  Colour colour; ///< If not 0, a dot before the text, as in a legend
} Button;

/// In device pixels.
int button_width(const Painter* painter, const Button* button);
void button_draw(const Canvas* canvas, Rect box, const Button* button);

/// Each cuts the room that it needs, and a gap, off one end of `row`, and returns its box.
Rect button_draw_left(const Canvas* canvas, Rect* row, const Button* button);
Rect button_draw_right(const Canvas* canvas, Rect* row, const Button* button);

/// Joined buttons, cut off the left of `row`.
void choices_draw(const Canvas* canvas, Rect* row, const Button* choices, size_t count);

/// Takes a row for buttons off the top of `rest`, with the window's margins.
Rect toolbar_cut(const Painter* painter, Rect* rest);

/// Buttons one below the other, with their text at the left. Those that do not fit are reached by
/// the wheel: add its notches to `*scrolled`, which is kept within bounds here.
void list_draw(const Canvas* canvas, Rect area, const Button* rows, size_t count, int* scrolled);
