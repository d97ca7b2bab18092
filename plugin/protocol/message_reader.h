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

/// Steps through the events of an atom:Sequence that may hold anything within the size that it
/// states, or be NULL. `*offset` starts at 0. The event's body lies wholly inside. NULL at the end.
const LV2_Atom_Event* sequence_next(const Uris* uris, const LV2_Atom_Sequence* sequence,
                                    uint32_t* offset);

bool message_int(const MessageReader* message, LV2_URID key, int32_t* value);
bool message_long(const MessageReader* message, LV2_URID key, int64_t* value);
bool message_float(const MessageReader* message, LV2_URID key, float* value);

/// Takes an Int, a Long, a Float or a Double, if it is finite. Hosts differ in which they send.
bool message_number(const MessageReader* message, LV2_URID key, double* value);
bool message_urid(const MessageReader* message, LV2_URID key, LV2_URID* value);

/// NULL unless the string ends with its terminator.
const char* message_string(const MessageReader* message, LV2_URID key);
const void* message_chunk(const MessageReader* message, LV2_URID key, uint32_t* size);
const float* message_floats(const MessageReader* message, LV2_URID key, uint32_t* count);
