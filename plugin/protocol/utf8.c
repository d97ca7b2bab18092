#include "plugin/protocol/utf8.h"

#include <stdbool.h>
#include <string.h>

static const char REPLACEMENT[] = "\xEF\xBF\xBD";

static bool is_continuation(char byte) {
  return ((unsigned char)byte & 0xC0U) == 0x80U;
}

static bool is_printable(uint32_t code) {
  const bool control = code < 0x20 || (code >= 0x7F && code < 0xA0);
  const bool noncharacter = (code >= 0xFDD0 && code < 0xFDF0) || (code & 0xFFFEU) == 0xFFFEU;
  return !control && !noncharacter;
}

unsigned utf8_decode(const char* bytes, uint32_t* code) {
  static const uint32_t SMALLEST_CODE[] = {0, 0, 0x80, 0x800, 0x10000};
  const unsigned lead = (unsigned char)bytes[0];
  if (is_continuation(bytes[0]) || lead >= 0xF8) {
    return 0;
  }
  const unsigned length = lead < 0x80 ? 1 : lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  *code = length == 1 ? lead : lead & (0x7FU >> length);
  for (unsigned i = 1; i < length; ++i) {
    if (!is_continuation(bytes[i])) {
      return 0;
    }
    *code = *code << 6 | ((unsigned char)bytes[i] & 0x3FU);
  }
  const bool surrogate = *code >= 0xD800 && *code < 0xE000;
  return *code >= SMALLEST_CODE[length] && *code <= 0x10FFFF && !surrogate ? length : 0;
}

/// The bytes in the printable character at `bytes`, or 0 if there is none.
static size_t character_length(const char* bytes) {
  uint32_t code = 0;
  const unsigned length = utf8_decode(bytes, &code);
  return is_printable(code) ? length : 0;
}

void utf8_copy_printable(char* text, size_t size, const char* bytes) {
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
