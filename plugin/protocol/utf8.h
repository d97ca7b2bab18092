// Makes any bytes safe to show and to store as text.
#pragma once

#include <stddef.h>
#include <stdint.h>

/// The bytes in the character at `bytes`, whose number goes to `code`; 0 if it is not well formed.
/// [thread-safe], and real-time safe.
unsigned utf8_decode(const char* bytes, uint32_t* code);

/// Copies as much as fits in whole characters, with U+FFFD for each byte that is no part of a
/// printable one. [thread-safe], and real-time safe.
void utf8_copy_printable(char* text, size_t size, const char* bytes);
