// Reads atom objects that may be malformed, never touching a byte outside them.
#pragma once

#include "plugin/protocol/uris.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
  const Uris* uris;
  LV2_URID type;
  const uint8_t* properties;
  uint32_t size;
} MessageReader;

// All are [thread-safe] and real-time safe. A getter fails if its key is missing or has another
// type. Pointers that come back point into the atom.

/// False unless the `size` bytes at `atom` hold a whole atom:Object whose properties all fit.
bool message_open(MessageReader* message, const Uris* uris, const void* atom, size_t size);

bool message_int(const MessageReader* message, LV2_URID key, int32_t* value);
bool message_long(const MessageReader* message, LV2_URID key, int64_t* value);
bool message_float(const MessageReader* message, LV2_URID key, float* value);

/// NULL unless the string ends with its terminator.
const char* message_string(const MessageReader* message, LV2_URID key);
const void* message_chunk(const MessageReader* message, LV2_URID key, uint32_t* size);
const float* message_floats(const MessageReader* message, LV2_URID key, uint32_t* count);
