#include "plugin/lv2/subscribers.h"

#include <string.h>

static uint32_t find(const Subscribers* subscribers, int32_t client) {
  uint32_t index = 0;
  while (index < subscribers->count && subscribers->leases[index].client != client) {
    ++index;
  }
  return index;
}

static void add_tracks(Wishes* wishes, const void* ids, uint32_t count) {
  const uint32_t room = DISPLAY_MAX_TRACKS - wishes->track_count;
  const uint32_t taken = count < room ? count : room;
  if (taken) {
    memcpy(&wishes->track_ids[wishes->track_count], ids, taken * sizeof(int32_t));
    wishes->track_count += taken;
  }
}

static Wishes wishes_of(const SubscriptionMessage* request) {
  Wishes wishes = {.feeds = request->feeds < 0 ? FEEDS_UNSTATED : (uint32_t)request->feeds};
  add_tracks(&wishes, request->tracks.data, request->tracks.size / sizeof(int32_t));
  const Range* const pitches = &PORTS[PORT_PITCH_MIN].range;
  for (;
       wishes.string_count < request->strings_hz.count && wishes.string_count < DISPLAY_MAX_STRINGS;
       ++wishes.string_count) {
    wishes.strings_hz[wishes.string_count] =
        range_constrain(pitches, request->strings_hz.values[wishes.string_count]);
  }
  return wishes;
}

bool subscribers_renew(Subscribers* subscribers, const SubscriptionMessage* request,
                       double sample_rate) {
  uint32_t index = find(subscribers, request->client);
  const bool is_new = index == subscribers->count;
  index -= index == MAX_SUBSCRIBERS; // One window too many takes turns with the last
  subscribers->count += index == subscribers->count;
  Lease* const lease = &subscribers->leases[index];
  const Wishes wishes = wishes_of(request);
  // Wishes have no padding and no NaN.
  // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison,cert-exp42-c,cert-flp37-c)
  subscribers->have_changed |= is_new || memcmp(&wishes, &lease->wishes, sizeof wishes) != 0;
  *lease = (Lease){request->client, (int64_t)(DISPLAY_LEASE_MS * sample_rate / 1000), wishes};
  return is_new;
}

void subscribers_remove(Subscribers* subscribers, int32_t client) {
  const uint32_t index = find(subscribers, client);
  if (index < subscribers->count) {
    subscribers->leases[index] = subscribers->leases[--subscribers->count];
    subscribers->have_changed = true;
  }
}

void subscribers_age(Subscribers* subscribers, int64_t samples) {
  for (uint32_t index = subscribers->count; index-- > 0;) {
    Lease* const lease = &subscribers->leases[index];
    lease->samples_left -= samples;
    if (lease->samples_left <= 0) {
      subscribers_remove(subscribers, lease->client);
    }
  }
}

Wishes subscribers_wishes(const Subscribers* subscribers) {
  Wishes all = {0};
  for (uint32_t index = 0; index < subscribers->count; ++index) {
    const Wishes* const own = &subscribers->leases[index].wishes;
    all.feeds |= own->feeds;
    add_tracks(&all, own->track_ids, own->track_count);
    if (own->string_count) {
      all.string_count = own->string_count;
      memcpy(all.strings_hz, own->strings_hz, sizeof all.strings_hz);
    }
  }
  return all;
}
