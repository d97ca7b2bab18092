#include "ui/draw/text.h"

#include "plugin/protocol/utf8.h"

#include <string.h>

static const char ELLIPSIS[] = "…";
static const double CAPITAL_HEIGHT_EM = 0.72; // Within 3% for the usual sans-serif fonts

static bool is_continuation(char byte) {
  return ((unsigned char)byte & 0xC0U) == 0x80U;
}

void text_drop_last(char* text) {
  size_t length = strlen(text);
  while (length > 0 && is_continuation(text[--length])) {
  }
  text[length] = '\0';
}

double text_width(const Painter* painter, TextStyle style, const char* text) {
  cairo_select_font_face(painter->cr, "sans-serif", CAIRO_FONT_SLANT_NORMAL,
                         style.bold ? CAIRO_FONT_WEIGHT_BOLD : CAIRO_FONT_WEIGHT_NORMAL);
  cairo_set_font_size(painter->cr, px(painter, style.size));
  cairo_text_extents_t extents;
  cairo_text_extents(painter->cr, text, &extents);
  return extents.x_advance;
}

/// How far along a text lies the point that it is placed by.
static double anchor_share(TextStyle style) {
  return style.alignment == ALIGN_LEFT ? 0 : style.alignment == ALIGN_CENTRE ? 0.5 : 1;
}

double text_draw(const Painter* painter, TextStyle style, double x, double middle_y,
                 const char* text) {
  const double width = text_width(painter, style, text);
  paint_set_colour(painter, style.colour);
  cairo_move_to(painter->cr, round(x - width * anchor_share(style)),
                round(middle_y + px(painter, style.size) * CAPITAL_HEIGHT_EM / 2));
  cairo_show_text(painter->cr, text);
  cairo_new_path(painter->cr);
  return width;
}

void text_draw_upward(const Painter* painter, TextStyle style, double x, double y,
                      const char* text) {
  cairo_save(painter->cr);
  cairo_translate(painter->cr, round(x), round(y));
  cairo_rotate(painter->cr, -M_PI_2);
  style.alignment = ALIGN_CENTRE;
  text_draw(painter, style, 0, 0, text);
  cairo_restore(painter->cr);
}

void text_draw_in(const Painter* painter, TextStyle style, Rect box, const char* text) {
  char shown[TEXT_MAX_BYTES + sizeof ELLIPSIS];
  utf8_copy_printable(shown, TEXT_MAX_BYTES, text);
  size_t length = strlen(shown);
  for (double width = 0; length > 0 && (width = text_width(painter, style, shown)) > box.width;) {
    // Half of what seems too much goes each time, so a long text takes few measurements.
    length -= 1 + (size_t)((double)(length - 1) * clamped(1 - box.width / width, 0, 1) / 2);
    while (length > 0 && is_continuation(shown[length])) {
      --length;
    }
    memcpy(shown + length, ELLIPSIS, sizeof ELLIPSIS);
  }
  if (length > 0) {
    text_draw(painter, style, box.x + box.width * anchor_share(style), rect_middle_y(box), shown);
  }
}
