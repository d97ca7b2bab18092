#include "tests/fuzz/input.h"

#include "cli/urid_map.h"
#include "plugin/protocol/view_settings.h"

#include <lv2/atom/forge.h>

#include <stdlib.h>
#include <string.h>

enum { LONGEST_CHUNK = 1 << 14 };

LV2_URID_Map* fuzz_map(void) {
  static LV2_URID_Map* map;
  return map = map ? map : urid_map_new();
}

const Uris* fuzz_uris(void) {
  static Uris uris;
  if (!uris.atom_Object) {
    uris_map(&uris, fuzz_map());
  }
  return &uris;
}

void require(bool holds) {
  if (!holds) {
    abort();
  }
}

void require_valid(const Range* range, float value) {
  require(value >= range->minimum && value <= range->maximum);
}

void input_take(Input* input, void* value, size_t size) {
  const size_t taken = size < input->size ? size : input->size;
  memset(value, 0, size);
  memcpy(value, input->data, taken);
  *input = (Input){input->data + taken, input->size - taken};
}

uint8_t input_byte(Input* input) {
  uint8_t byte = 0;
  input_take(input, &byte, 1);
  return byte;
}

static void put_scalar(LV2_Atom_Forge* forge, Input* input, LV2_URID key, LV2_URID type,
                       const void* usual) {
  const uint32_t size = type == forge->Long ? 8 : 4;
  const uint8_t choice = input_byte(input);
  uint8_t bytes[8];
  memcpy(bytes, usual, size);
  if (choice & 1) {
    input_take(input, bytes, size);
  }
  if (choice != UINT8_MAX) {
    lv2_atom_forge_key(forge, key);
    lv2_atom_forge_atom(forge, size, type);
    lv2_atom_forge_write(forge, bytes, size);
  }
}

/// A short pattern, repeated. The usual length is that of a column of the smallest frame.
static void put_bytes(LV2_Atom_Forge* forge, Input* input, LV2_URID key, LV2_URID type) {
  static uint8_t bytes[LONGEST_CHUNK];
  uint16_t change = 0;
  input_take(input, &change, sizeof change);
  const uint32_t size = (516U + change) % LONGEST_CHUNK;
  input_take(input, bytes, 5);
  for (uint32_t i = 5; i < size; ++i) {
    bytes[i] = i + 1 < size ? bytes[i - 5] : 0;
  }
  lv2_atom_forge_key(forge, key);
  lv2_atom_forge_atom(forge, size, type);
  lv2_atom_forge_write(forge, bytes, size);
}

static void put_object(LV2_Atom_Forge* forge, Input* input) {
  const Uris* const uris = fuzz_uris();
  const LV2_URID_Map* const map = fuzz_map();
  LV2_Atom_Forge_Frame object;
  lv2_atom_forge_object(forge, &object, 0, input_byte(input) % uris->hs_position);
  put_scalar(forge, input, uris->hs_position, forge->Long, &(int64_t){4 * input_byte(input)});
  put_scalar(forge, input, uris->hs_client, forge->Int, &(int32_t){1});
  put_scalar(forge, input,
             map->map(map->handle, VIEW_SETTINGS[input_byte(input) % VIEW_SETTING_COUNT].uri),
             forge->Float, &(float){input_byte(input)});
  put_scalar(forge, input, uris->hs_sampleRate, forge->Float, &(float){8000});
  put_scalar(forge, input, uris->hs_fftSize, forge->Int, &(int32_t){256});
  put_scalar(forge, input, uris->hs_span, forge->Int, &(int32_t){64});
  put_scalar(forge, input, uris->hs_frequency, forge->Float, &(float){440});
  put_scalar(forge, input, uris->hs_clarity, forge->Float, &(float){1});
  const uint8_t extra = input_byte(input) % 4;
  if (extra < 2) {
    put_bytes(forge, input, extra ? uris->hs_value : uris->hs_cells, forge->Chunk);
  } else if (extra == 2) {
    put_bytes(forge, input, uris->hs_device, forge->String);
    put_bytes(forge, input, uris->hs_reason, forge->String);
  }
  lv2_atom_forge_pop(forge, &object);
}

void* input_message(Input* input, uint32_t* size) {
  static uint64_t room[LONGEST_CHUNK];
  static LV2_Atom_Forge forge;
  const uint8_t manner = input_byte(input) % 8;
  if (manner == 7) {
    *size = input_byte(input);
    input_take(input, room, *size);
  } else {
    if (!forge.Object) {
      lv2_atom_forge_init(&forge, fuzz_map());
    }
    lv2_atom_forge_set_buffer(&forge, (uint8_t*)room, sizeof room);
    put_object(&forge, input);
    *size = forge.offset;
  }
  if (manner == 6) {
    const uint8_t word = input_byte(input);
    input_take(input, &((uint32_t*)room)[word % (*size / 4)], 4);
  }
  *size -= manner == 5 ? input_byte(input) % *size : 0;
  return memcpy(malloc(*size ? *size : 1), room, *size);
}
