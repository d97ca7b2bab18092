// Sends a rig whole messages, and reads those that it has kept.
#pragma once

#include "plugin/protocol/display.h"
#include "plugin/protocol/messages.h"
#include "tests/plugin/rig.h"

/// Queues it for the next run.
void exchange_send(Rig* rig, const Message* message);

/// As a window that wants these feeds, and overlays one track unless its id is 0.
void exchange_subscribe(Rig* rig, uint32_t feeds, int32_t track_id);

/// Finds the next kept message of a type. `*index` starts at 0.
bool exchange_next(const Rig* rig, MessageType type, size_t* index, Message* message);
