#include "plugin/link/message_queue.h"

#include "plugin/dsp/pages.h"

#include <string.h>

/// As a type: the rest of the buffer is unused, since a message never wraps around.
#define SKIP_TO_START ((QueuedType)(QUEUED_LAG_CURVE + 1))

bool message_queue_init(MessageQueue* queue) {
  queue->bytes = pages_new(MESSAGE_QUEUE_BYTES);
  return queue->bytes;
}

void message_queue_destroy(MessageQueue* queue) {
  pages_free(queue->bytes, MESSAGE_QUEUE_BYTES);
}

static uint32_t payload_size(const Queued* message) {
  return message->length * (message->planes ? message->planes * (uint32_t)sizeof(float) : 1);
}

static uint32_t record_size(const Queued* message) {
  return ((uint32_t)sizeof *message + payload_size(message) + 7) & ~7U;
}

static Queued* record_at(const MessageQueue* queue, uint64_t count) {
  return (Queued*)&queue->bytes[count % MESSAGE_QUEUE_BYTES];
}

static uint32_t bytes_to_end(uint64_t count) {
  return MESSAGE_QUEUE_BYTES - (uint32_t)(count % MESSAGE_QUEUE_BYTES);
}

bool message_queue_push(MessageQueue* queue, const Queued* message, const void* payload) {
  const uint64_t written = atomic_load_explicit(&queue->written, memory_order_relaxed);
  const uint64_t read = atomic_load_explicit(&queue->read, memory_order_acquire);
  const uint32_t size = record_size(message);
  const uint32_t skipped = size > bytes_to_end(written) ? bytes_to_end(written) : 0;
  if (written + skipped + size - read > MESSAGE_QUEUE_BYTES) {
    return false;
  }
  if (skipped) {
    memcpy(record_at(queue, written), &(QueuedType){SKIP_TO_START}, sizeof(QueuedType));
  }
  Queued* const record = record_at(queue, written + skipped);
  *record = *message;
  if (message->length) {
    memcpy(record + 1, payload, payload_size(message));
  }
  atomic_store_explicit(&queue->written, written + skipped + size, memory_order_release);
  return true;
}

const Queued* message_queue_peek(MessageQueue* queue) {
  uint64_t read = atomic_load_explicit(&queue->read, memory_order_relaxed);
  if (read == atomic_load_explicit(&queue->written, memory_order_acquire)) {
    return NULL;
  }
  if (*(const QueuedType*)record_at(queue, read) == SKIP_TO_START) {
    read += bytes_to_end(read);
    atomic_store_explicit(&queue->read, read, memory_order_release);
  }
  return record_at(queue, read);
}

void message_queue_pop(MessageQueue* queue, const Queued* message) {
  const uint64_t read = atomic_load_explicit(&queue->read, memory_order_relaxed);
  atomic_store_explicit(&queue->read, read + record_size(message), memory_order_release);
}
