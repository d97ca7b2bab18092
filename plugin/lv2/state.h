// Hands the project's data to the host and takes it back, and likewise for a window that has
// direct access. The host is never called with the latch held. All is [main-thread].
#pragma once

#include "plugin/lv2/project_data.h"
#include "plugin/protocol/direct_access.h"

#include <lv2/state/state.h>

LV2_State_Status state_save(ProjectData* data, LV2_State_Store_Function store,
                            LV2_State_Handle handle);

/// A setting that is missing, damaged or of an unknown version takes its default. A state with no
/// id, such as a factory preset, leaves the name, colour and attachments alone. An instance that
/// has `been_seen` by others keeps its id.
void state_restore(ProjectData* data, LV2_State_Retrieve_Function retrieve, LV2_State_Handle handle,
                   bool been_seen);

void state_tell(ProjectData* data, const LV2_Atom* atom);
void state_ask(ProjectData* data, DirectAnswer answer, void* context);
