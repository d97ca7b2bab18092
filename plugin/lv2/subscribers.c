#include "plugin/lv2/subscribers.h"

#include "plugin/protocol/display.h"

static uint32_t find(const Subscribers* subscribers, int32_t client) {
  uint32_t index = 0;
  while (index < subscribers->count && subscribers->leases[index].client != client) {
    ++index;
  }
  return index;
}

static void subscribe(Subscribers* subscribers, int32_t client, double sample_rate) {
  uint32_t index = find(subscribers, client);
  // One window too many shares the last lease; they all get the same messages anyway.
  index -= index == MAX_SUBSCRIBERS;
  subscribers->count += index == subscribers->count;
  subscribers->leases[index].client = client;
  subscribers->leases[index].samples_left = (int64_t)(DISPLAY_LEASE_MS * sample_rate / 1000);
}

static void end_lease(Subscribers* subscribers, uint32_t index) {
  if (index < subscribers->count) {
    subscribers->leases[index] = subscribers->leases[--subscribers->count];
  }
}

Requests subscribers_receive(Subscribers* subscribers, ViewState* view, const Uris* uris,
                             const LV2_Atom_Sequence* control, double sample_rate) {
  Requests requests = {0};
  // The size comes first: some hosts connect a single float here.
  if (!control || control->atom.size <= sizeof control->body ||
      control->atom.type != uris->atom_Sequence) {
    return requests;
  }
  const char* const events = (const char*)(control + 1);
  const uint64_t size = control->atom.size - sizeof control->body;
  for (uint64_t at = 0; at + sizeof(LV2_Atom_Event) <= size;) {
    const LV2_Atom* const atom = &((const LV2_Atom_Event*)&events[at])->body;
    MessageReader message;
    int32_t client = 0;
    if (message_open(&message, uris, atom, (size_t)(size - at) - offsetof(LV2_Atom_Event, body))) {
      const bool has_client = message_int(&message, uris->hs_client, &client);
      if (message.type == uris->hs_Subscribe && has_client) {
        subscribe(subscribers, client, sample_rate);
        requests.subscribed = true;
      } else if (message.type == uris->hs_Unsubscribe && has_client) {
        end_lease(subscribers, find(subscribers, client));
      } else if (message.type == uris->hs_View) {
        requests.changed_view |= view_state_apply(view, &message);
      }
    }
    at += sizeof(LV2_Atom_Event) + (((uint64_t)atom->size + 7) & ~(uint64_t)7);
  }
  return requests;
}

void subscribers_age(Subscribers* subscribers, uint32_t samples) {
  for (uint32_t index = subscribers->count; index-- > 0;) {
    subscribers->leases[index].samples_left -= samples;
    if (subscribers->leases[index].samples_left <= 0) {
      end_lease(subscribers, index);
    }
  }
}
