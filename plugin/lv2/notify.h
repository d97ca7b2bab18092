// Writes events to the host's `notify` buffer, whatever its size. Everything here is
// [audio-thread].
#pragma once

#include "plugin/link/message_queue.h"

typedef struct {
  const Uris* uris;
  LV2_Atom_Sequence* sequence;
  uint32_t capacity; ///< Bytes, with the sequence's header; 0 if not even that fits
  uint32_t used;
  int64_t time;           ///< Of the next event, in the block
  uint32_t sent_of_frame; ///< Bins or lags of the oldest message that have gone out in slices
} Notify;

typedef enum {
  NOTIFY_SENT,
  NOTIFY_NO_ROOM,  ///< Offer it again in the next run
  NOTIFY_TOO_LARGE ///< It cannot be sliced, and would not fit even if it came first
} NotifyResult;

/// Starts this run's sequence in the room that the host's atom states, which may be none.
void notify_begin(Notify* notify, LV2_Atom_Sequence* port);

/// Any atom that is followed by its body.
NotifyResult notify_atom(Notify* notify, const LV2_Atom* atom);
NotifyResult notify_message(Notify* notify, const Message* message);

/// A frame goes out in as many slices as it takes.
NotifyResult notify_queued(Notify* notify, const Queued* queued);
