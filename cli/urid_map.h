// The urid:map feature.
#pragma once

#include <lv2/urid/urid.h>

/// NULL if out of memory. Its map() is [thread-safe].
LV2_URID_Map* urid_map_new(void);
void urid_map_free(LV2_URID_Map* map);
