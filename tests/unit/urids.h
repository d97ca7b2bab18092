// A group set-up that maps the protocol's URIs.
#pragma once

#include "plugin/protocol/uris.h"

extern LV2_URID_Map* map;
extern Uris uris;

int urids_open(void** state);
int urids_close(void** state);
