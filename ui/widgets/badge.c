#include "ui/widgets/badge.h"

#include "ui/draw/text.h"

enum { BADGE_HEIGHT = 24, BADGE_MARGIN = 6 };

Rect badge_draw_plate(const Painter* painter, Rect area, Rect wanted) {
  const Rect room = rect_inset(area, px(painter, BADGE_MARGIN), px(painter, BADGE_MARGIN));
  wanted.x = (int)fmax(fmin(wanted.x, rect_right(room) - wanted.width), room.x);
  wanted.y = (int)fmax(fmin(wanted.y, rect_bottom(room) - wanted.height), room.y);
  paint_rounded(painter, wanted, 5, faded(COLOUR_PANEL, 0.88));
  return wanted;
}

void badge_draw(const Painter* painter, Rect area, int x, int y, const char* text, Colour colour) {
  const TextStyle style = {TEXT_NORMAL, colour, ALIGN_CENTRE, false};
  const int width = (int)text_width(painter, style, text) + 2 * px(painter, BADGE_PADDING);
  const Rect wanted = {x, y, width, px(painter, BADGE_HEIGHT)};
  text_draw_in(painter, style, badge_draw_plate(painter, area, wanted), text);
}

void placeholder_draw(const Painter* painter, Rect area, const char* text) {
  text_draw_in(painter, (TextStyle){14, COLOUR_TEXT_FAINT, ALIGN_CENTRE, false}, area, text);
}
