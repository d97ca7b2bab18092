#include "tests/unit/urids.h"

#include "cli/urid_map.h"

LV2_URID_Map* map;
Uris uris;

int urids_open(void** state) {
  (void)state;
  map = urid_map_new();
  uris_map(&uris, map);
  return 0;
}

int urids_close(void** state) {
  (void)state;
  urid_map_free(map);
  return 0;
}
