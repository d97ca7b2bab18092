// The window's settings, kept here so that the host can save them.
#pragma once

#include "plugin/protocol/message_reader.h"
#include "plugin/protocol/view_settings.h"

#include <lv2/state/state.h>

#include <stdatomic.h>

typedef struct {
  LV2_URID keys[VIEW_SETTING_COUNT];
  _Atomic float values[VIEW_SETTING_COUNT]; ///< A host may save during run()
} ViewState;

/// [main-thread]
void view_state_init(ViewState* view, const LV2_URID_Map* map);

/// [audio-thread] Takes the settings that an hs:View holds. True if one changed.
bool view_state_apply(ViewState* view, const MessageReader* message);

/// [thread-safe]
LV2_State_Status view_state_save(const ViewState* view, const Uris* uris,
                                 LV2_State_Store_Function store, LV2_State_Handle handle);

/// [main-thread] Whatever is missing, damaged or of an unknown version takes its default.
void view_state_restore(ViewState* view, const Uris* uris, LV2_State_Retrieve_Function retrieve,
                        LV2_State_Handle handle);
