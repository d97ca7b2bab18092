#include "tests/plugin/exchange.h"

#include <stdlib.h>

void exchange_send(Rig* rig, const Message* message) {
  LV2_Atom* const atom = malloc(message_size(message));
  message_encode(rig->uris, message, atom);
  assert_true(hosted_send(rig->hosted, atom));
  free(atom);
}

void exchange_subscribe(Rig* rig, uint32_t feeds, int32_t track_id) {
  const SubscriptionMessage subscription = {
      .client = 1, .feeds = (int32_t)feeds, .tracks = {&track_id, track_id ? sizeof track_id : 0}};
  exchange_send(rig, &(Message){MESSAGE_SUBSCRIBE, .subscription = subscription});
}

bool exchange_next(const Rig* rig, MessageType type, size_t* index, Message* message) {
  while (*index < rig->message_count) {
    if (message_decode(&rig->messages[(*index)++], message) && message->type == type) {
      return true;
    }
  }
  return false;
}
