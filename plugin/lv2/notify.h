// Writes the `notify` port. A message is written whole or not at all.
// Everything here is [audio-thread], but for notify_init().
#pragma once

#include "plugin/link/link.h"
#include "plugin/lv2/view_state.h"

#include <lv2/atom/forge.h>

typedef struct {
  const Uris* uris;
  float sample_rate;
  LV2_Atom_Forge forge;
  LV2_Atom_Forge_Frame sequence;
  uint32_t sent_of_frame; ///< Bins or lags of the oldest message that have gone out in slices
} Notify;

typedef enum {
  NOTIFY_SENT,
  NOTIFY_NO_ROOM,  ///< Offer it again in the next run
  NOTIFY_TOO_LARGE ///< It cannot be sliced, and would not fit even if it came first
} NotifyResult;

void notify_init(Notify* notify, const Uris* uris, LV2_URID_Map* map, double sample_rate);

/// Starts this run's sequence in the room that the host's atom states, which may be none.
void notify_begin(Notify* notify, LV2_Atom_Sequence* port);

NotifyResult notify_message(Notify* notify, const Queued* message);

/// Each is false if there is no room.
bool notify_status(Notify* notify, const Status* status);
bool notify_view(Notify* notify, const ViewState* view);
bool notify_state_changed(Notify* notify);
