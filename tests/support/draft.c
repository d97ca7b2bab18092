#include "tests/support/draft.h"

void draft_begin(Draft* draft, LV2_URID_Map* map, LV2_URID type) {
  lv2_atom_forge_init(&draft->forge, map);
  lv2_atom_forge_set_buffer(&draft->forge, (uint8_t*)draft->room, sizeof draft->room);
  lv2_atom_forge_object(&draft->forge, &draft->object, 0, type);
}

void draft_int(Draft* draft, LV2_URID key, int32_t value) {
  lv2_atom_forge_key(&draft->forge, key);
  lv2_atom_forge_int(&draft->forge, value);
}

void draft_float(Draft* draft, LV2_URID key, float value) {
  lv2_atom_forge_key(&draft->forge, key);
  lv2_atom_forge_float(&draft->forge, value);
}
