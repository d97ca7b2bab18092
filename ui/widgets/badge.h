// Dark plates that float over a picture, and the words for an empty one.
#pragma once

#include "ui/draw/paint.h"

enum { BADGE_PADDING = 9 };

/// At `wanted`, moved as needed to stay inside `area`. Returns where it lies.
Rect badge_draw_plate(const Painter* painter, Rect area, Rect wanted);

/// Text on a plate with its corner near `x`, `y`.
void badge_draw(const Painter* painter, Rect area, int x, int y, const char* text, Colour colour);

/// Faint words in the middle of an area that has nothing else to show.
void placeholder_draw(const Painter* painter, Rect area, const char* text);
