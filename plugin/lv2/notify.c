#include "plugin/lv2/notify.h"

#include <string.h>

enum { TIME_BYTES = offsetof(LV2_Atom_Event, body) };

void notify_begin(Notify* notify, LV2_Atom_Sequence* port) {
  // Hosts differ on whether the size counts the atom's own header, so assume that it does.
  const uint32_t stated = port->atom.size;
  const uint32_t size = stated < sizeof port->body ? 0
                        : stated < sizeof *port    ? sizeof *port
                                                   : stated;
  notify->sequence = port;
  notify->capacity = size & ~7U;
  notify->used = size ? sizeof *port : 0;
  notify->time = 0;
  if (size) {
    *port = (LV2_Atom_Sequence){.atom = {sizeof port->body, notify->uris->atom_Sequence}};
  }
}

/// For an atom, header and padding included.
static uint32_t room(const Notify* notify) {
  const uint32_t left = notify->capacity - notify->used;
  return left > TIME_BYTES ? left - TIME_BYTES : 0;
}

static NotifyResult check_room(const Notify* notify, uint32_t size) {
  return size <= room(notify)                                               ? NOTIFY_SENT
         : sizeof(LV2_Atom_Sequence) + TIME_BYTES + size > notify->capacity ? NOTIFY_TOO_LARGE
                                                                            : NOTIFY_NO_ROOM;
}

/// Returns where its atom goes.
static LV2_Atom* add_event(Notify* notify, uint32_t size) {
  LV2_Atom_Event* const event = (LV2_Atom_Event*)((char*)notify->sequence + notify->used);
  event->time.frames = notify->time;
  notify->used += TIME_BYTES + size;
  notify->sequence->atom.size += TIME_BYTES + size;
  return &event->body;
}

NotifyResult notify_atom(Notify* notify, const LV2_Atom* atom) {
  const uint32_t size = (uint32_t)sizeof *atom + atom->size;
  const NotifyResult result = check_room(notify, lv2_atom_pad_size(size));
  if (result == NOTIFY_SENT) {
    memcpy(add_event(notify, lv2_atom_pad_size(size)), atom, size);
  }
  return result;
}

NotifyResult notify_message(Notify* notify, const Message* message) {
  const uint32_t size = message_size(message);
  const NotifyResult result = check_room(notify, size);
  if (result == NOTIFY_SENT) {
    message_encode(notify->uris, message, add_event(notify, size));
  }
  return result;
}

static Message slice_of(Message whole, uint32_t first, uint32_t count) {
  whole.frame.first = (int32_t)first;
  for (Floats* plane = whole.frame.planes; plane < &whole.frame.planes[FRAME_MAX_PLANES]; ++plane) {
    *plane = plane->values ? (Floats){&plane->values[first], count} : *plane;
  }
  return whole;
}

static NotifyResult send_slice(Notify* notify, const Queued* queued) {
  const Message whole = queued_message(notify->uris, queued);
  const Message empty = slice_of(whole, 0, 0);
  const Message pair = slice_of(whole, 0, 2); // Vectors are padded to pairs of floats
  const uint32_t fixed = message_size(&empty);
  const uint32_t fitting =
      room(notify) > fixed ? (room(notify) - fixed) / (message_size(&pair) - fixed) * 2 : 0;
  const uint32_t left = whole.frame.planes[0].count - notify->sent_of_frame;
  if (!fitting) {
    return NOTIFY_NO_ROOM;
  }
  const Message slice = slice_of(whole, notify->sent_of_frame, left < fitting ? left : fitting);
  notify_message(notify, &slice);
  notify->sent_of_frame = left <= fitting ? 0 : notify->sent_of_frame + fitting;
  return left <= fitting ? NOTIFY_SENT : NOTIFY_NO_ROOM;
}

NotifyResult notify_queued(Notify* notify, const Queued* queued) {
  const bool needs_slices =
      message_delivery(queued->type) == DELIVERY_SLICED &&
      (notify->sent_of_frame || sizeof queued->atom + queued->atom.size > room(notify));
  return needs_slices ? send_slice(notify, queued) : notify_atom(notify, &queued->atom);
}
