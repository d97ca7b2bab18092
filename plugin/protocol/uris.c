#include "plugin/protocol/uris.h"

#include <lv2/atom/atom.h>
#include <lv2/state/state.h>

void uris_map(Uris* uris, const LV2_URID_Map* map) {
#define MAP(name) uris->hs_##name = map->map(map->handle, HOPSCOPE_PREFIX #name);
  HOPSCOPE_TERMS(MAP)
#undef MAP
  uris->atom_Chunk = map->map(map->handle, LV2_ATOM__Chunk);
  uris->atom_Float = map->map(map->handle, LV2_ATOM__Float);
  uris->atom_Int = map->map(map->handle, LV2_ATOM__Int);
  uris->atom_Long = map->map(map->handle, LV2_ATOM__Long);
  uris->atom_Object = map->map(map->handle, LV2_ATOM__Object);
  uris->atom_Sequence = map->map(map->handle, LV2_ATOM__Sequence);
  uris->atom_String = map->map(map->handle, LV2_ATOM__String);
  uris->atom_Vector = map->map(map->handle, LV2_ATOM__Vector);
  uris->atom_eventTransfer = map->map(map->handle, LV2_ATOM__eventTransfer);
  uris->state_StateChanged = map->map(map->handle, LV2_STATE__StateChanged);
}
