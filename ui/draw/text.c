#include "ui/draw/text.h"

#include <string.h>

static const char REPLACEMENT[] = "\xEF\xBF\xBD";
static const char ELLIPSIS[] = "…";
static const double CAPITAL_HEIGHT_EM = 0.72; // Within 3% for the usual sans-serif fonts

static bool is_continuation(char byte) {
  return ((unsigned char)byte & 0xC0U) == 0x80U;
}

static bool is_printable(uint32_t code) {
  const bool control = code < 0x20 || (code >= 0x7F && code < 0xA0);
  const bool surrogate = code >= 0xD800 && code < 0xE000;
  const bool noncharacter = (code >= 0xFDD0 && code < 0xFDF0) || (code & 0xFFFEU) == 0xFFFEU;
  return !control && !surrogate && !noncharacter && code <= 0x10FFFF;
}

/// The bytes in the printable character at `bytes`, or 0 if there is none.
static size_t character_length(const char* bytes) {
  static const uint32_t SMALLEST_CODE[] = {0, 0, 0x80, 0x800, 0x10000};
  const unsigned lead = (unsigned char)bytes[0];
  if (is_continuation(bytes[0]) || lead >= 0xF8) {
    return 0;
  }
  const size_t length = lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  uint32_t code = length == 1 ? lead : lead & (0x7FU >> length);
  for (size_t i = 1; i < length; ++i) {
    if (!is_continuation(bytes[i])) {
      return 0;
    }
    code = code << 6 | ((unsigned char)bytes[i] & 0x3FU);
  }
  return code >= SMALLEST_CODE[length] && is_printable(code) ? length : 0;
}

void text_copy_printable(char* text, size_t size, const char* bytes) {
  size_t used = 0;
  while (*bytes) {
    const size_t length = character_length(bytes);
    const size_t written = length ? length : sizeof REPLACEMENT - 1;
    if (used + written >= size) {
      break;
    }
    memcpy(text + used, length ? bytes : REPLACEMENT, written);
    used += written;
    bytes += length ? length : 1;
  }
  text[used] = '\0';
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
  text_copy_printable(shown, TEXT_MAX_BYTES, text);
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
