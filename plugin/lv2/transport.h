// Reads the host's time:Position, whose keys are all optional and may hold anything.
#pragma once

#include "plugin/protocol/messages.h"

/// [audio-thread] Brings `known` up to date with what the host says of this position.
void transport_take(TransportMessage* known, const MessageReader* time, int64_t position);
