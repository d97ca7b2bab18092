#include "plugin/link/message_queue.h"

#include "plugin/dsp/pages.h"

bool message_queue_init(MessageQueue* queue, uint32_t capacity) {
  queue->capacity = capacity;
  queue->bytes = pages_new(capacity);
  return queue->bytes;
}

void message_queue_destroy(MessageQueue* queue) {
  pages_free(queue->bytes, queue->capacity);
}

static Queued* record_at(const MessageQueue* queue, uint64_t count) {
  return (Queued*)&queue->bytes[count % queue->capacity];
}

static uint32_t bytes_to_end(const MessageQueue* queue, uint64_t count) {
  return queue->capacity - (uint32_t)(count % queue->capacity);
}

bool message_queue_push(MessageQueue* queue, const Uris* uris, const Message* message,
                        Queued head) {
  const uint64_t written = atomic_load_explicit(&queue->written, memory_order_relaxed);
  const uint64_t read = atomic_load_explicit(&queue->read, memory_order_acquire);
  const uint32_t size = (uint32_t)offsetof(Queued, atom) + message_size(message);
  const uint32_t skipped = size > bytes_to_end(queue, written) ? bytes_to_end(queue, written) : 0;
  if (written + skipped + size - read > queue->capacity) {
    ++queue->refused;
    return false;
  }
  *(uint32_t*)record_at(queue, written) = 0; // A message never wraps around
  Queued* const record = record_at(queue, written + skipped);
  *record = head;
  record->size = size;
  record->type = message->type;
  message_encode(uris, message, &record->atom);
  atomic_store_explicit(&queue->written, written + skipped + size, memory_order_release);
  return true;
}

const Queued* message_queue_peek(MessageQueue* queue) {
  uint64_t read = atomic_load_explicit(&queue->read, memory_order_relaxed);
  if (read == atomic_load_explicit(&queue->written, memory_order_acquire)) {
    return NULL;
  }
  if (!*(const uint32_t*)record_at(queue, read)) {
    read += bytes_to_end(queue, read);
    atomic_store_explicit(&queue->read, read, memory_order_release);
  }
  return record_at(queue, read);
}

void message_queue_pop(MessageQueue* queue, const Queued* queued) {
  const uint64_t read = atomic_load_explicit(&queue->read, memory_order_relaxed);
  atomic_store_explicit(&queue->read, read + queued->size, memory_order_release);
}

Message queued_message(const Uris* uris, const Queued* queued) {
  MessageReader reader;
  Message message;
  message_open(&reader, uris, &queued->atom, queued->size - offsetof(Queued, atom));
  message_decode(&reader, &message);
  return message;
}
