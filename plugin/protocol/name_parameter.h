// The patch:Set that names an instance, from a host or a window, and that tells a host the name.
#pragma once

#include "plugin/protocol/display.h"
#include "plugin/protocol/message_reader.h"

/// Room for the atom, with the longest name.
typedef struct {
  LV2_Atom atom;
  uint64_t body[7 + DISPLAY_NAME_SIZE / sizeof(uint64_t)];
} NameAtom;

// All are [thread-safe] and real-time safe.

/// Copies text as valid UTF-8 with no control characters, cut between characters to fit.
void name_copy(char name[DISPLAY_NAME_SIZE], const char* text);

/// An empty name brings back the default.
NameAtom name_parameter_encode(const Uris* uris, const char* text);

/// NULL unless it is a patch:Set of hs:name.
const char* name_parameter_decode(const MessageReader* reader);
