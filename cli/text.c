#include "cli/text.h"

#include <stdbool.h>
#include <stdint.h>

/// The bytes in the character at `text`, or 0 if it is not well-formed UTF-8.
static unsigned decode(const unsigned char* text, uint32_t* code) {
  static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
  *code = text[0];
  if (text[0] < 0x80) {
    return 1;
  }
  if (text[0] < 0xC0 || text[0] >= 0xF8) {
    return 0;
  }
  const unsigned length = text[0] < 0xE0 ? 2 : text[0] < 0xF0 ? 3 : 4;
  *code &= 0x7FU >> length;
  for (unsigned i = 1; i < length; ++i) {
    if ((text[i] & 0xC0) != 0x80) {
      return 0;
    }
    *code = *code << 6 | (text[i] & 0x3FU);
  }
  const bool is_surrogate = *code >= 0xD800 && *code < 0xE000;
  return *code >= smallest[length] && *code <= 0x10FFFF && !is_surrogate ? length : 0;
}

/// Controls, and the separators that some readers take for the end of a line.
static bool is_control(uint32_t code) {
  return code < 0x20 || (code >= 0x7F && code < 0xA0) || code == 0x2028 || code == 0x2029;
}

void text_print(FILE* stream, const char* text) {
  for (const unsigned char* at = (const unsigned char*)text; *at;) {
    uint32_t code = 0;
    const unsigned length = decode(at, &code);
    if (length && !is_control(code)) {
      fwrite(at, 1, length, stream);
      at += length;
    } else {
      fprintf(stream, "\\x%02x", *at++);
    }
  }
}

void text_print_json(FILE* stream, const char* text) {
  fputc('"', stream);
  for (const unsigned char* at = (const unsigned char*)text; *at;) {
    uint32_t code = 0;
    const unsigned length = decode(at, &code);
    if (!length || is_control(code)) {
      fprintf(stream, "\\u%04x", length ? code : 0xFFFD);
    } else {
      fputs(code == '"' || code == '\\' ? "\\" : "", stream);
      fwrite(at, 1, length, stream);
    }
    at += length ? length : 1;
  }
  fputc('"', stream);
}
