// Reads what the host delivers into the model. It trusts none of it: whatever is malformed is
// ignored whole.
#pragma once

#include "plugin/protocol/uris.h"
#include "ui/model/model.h"

typedef struct {
  Uris uris;
  LV2_URID view_keys[VIEW_SETTING_COUNT];

  /// What the plugin last said each view setting is, until that is taken; else NaN.
  float reported_view[VIEW_SETTING_COUNT];
} Inbox;

void inbox_init(Inbox* inbox, LV2_URID_Map* map);

/// Takes the arguments of an LV2 UI's port_event(), and reads no more than `size` bytes.
void inbox_receive(Inbox* inbox, Model* model, uint32_t port, uint32_t size, uint32_t format,
                   const void* buffer);
