// A host may run a copy of a mono plugin for each channel of a wider track, under one window.
// Ardour tells every copy what the window says, and hears the first. Qtractor tells the first and
// hears the last; its copies share their ports, which is how they know each other.
// All is [audio-thread], but for copies_init().
#pragma once

#include "plugin/protocol/message_reader.h"

typedef struct {
  uint32_t serial; ///< Rises from one instance to the next
  uint32_t relays_seen;
  int32_t flags; ///< TRANSPORT_FIRST_COPY, TRANSPORT_LATER_COPY or 0
} Copies;

/// Where an instance's `control` and one of its control inputs are connected.
typedef struct {
  const void* control;
  const void* input;
} SharedPorts;

void copies_init(Copies* copies);

/// Notes that this client has subscribed, and so learns whether it also has to another instance.
void copies_hear_client(Copies* copies, int32_t client);

/// Leaves a window's messages for the copies that run next.
void copies_relay(Copies* copies, SharedPorts ports, const LV2_Atom_Sequence* messages);

/// What an earlier copy has left since the last call, or NULL. Put it back before run() ends.
const LV2_Atom_Sequence* copies_take_relay(Copies* copies, SharedPorts ports);
void copies_put_back_relay(void);
