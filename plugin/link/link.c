#include "plugin/link/link.h"

enum { LARGEST_LIVE_BLOCK = 65536 };

bool link_init(Link* link, double sample_rate, uint32_t channel_count, const Uris* uris) {
  const uint32_t capacity =
      LOOK_BACK_SAMPLES + LARGEST_LIVE_BLOCK + (uint32_t)(MAX_BACKLOG_SECONDS * sample_rate);
  link->sample_rate = sample_rate;
  link->uris = *uris;
  return audio_ring_init(&link->audio, channel_count, capacity) &&
         message_queue_init(&link->messages, MESSAGE_QUEUE_BYTES) &&
         message_queue_init(&link->notes, NOTE_QUEUE_BYTES);
}

void link_destroy(Link* link) {
  message_queue_destroy(&link->notes);
  message_queue_destroy(&link->messages);
  audio_ring_destroy(&link->audio);
}
