// Writes an atom object, for a plugin or a parser to read.
#pragma once

#include <lv2/atom/forge.h>

/// It points into itself, so it cannot be copied. `forge` adds anything else.
typedef struct {
  LV2_Atom_Forge forge;
  LV2_Atom_Forge_Frame object;
  union {
    LV2_Atom atom;
    uint64_t room[128];
  };
} Draft;

/// `draft->atom` is whole after this and after each addition.
void draft_begin(Draft* draft, LV2_URID_Map* map, LV2_URID type);
void draft_int(Draft* draft, LV2_URID key, int32_t value);
void draft_float(Draft* draft, LV2_URID key, float value);
