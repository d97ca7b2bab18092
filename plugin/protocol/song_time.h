// Follows the host's song time from the last thing that it said.
#pragma once

#include "plugin/protocol/messages.h"

/// What `known` would say at another position, at a steady speed and tempo. [thread-safe]
TransportMessage transport_at(TransportMessage known, int64_t position);
