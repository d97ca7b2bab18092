// Carries results from the engine to the audio thread, in order and whole.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { MESSAGE_QUEUE_BYTES = 1 << 20 };

typedef enum {
  QUEUED_SPECTRUM,        ///< `planes` arrays of `length` floats
  QUEUED_AUTOCORRELATION, ///< One such array
  QUEUED_PITCH,
  QUEUED_COLUMN,    ///< `length` bytes
  QUEUED_LAG_CURVE, ///< Likewise
} QueuedType;

/// Its payload follows it in the queue. docs/ports.md says what the fields mean for each type.
typedef struct {
  QueuedType type;
  uint32_t generation;
  int64_t position;
  uint32_t fft_size;
  uint32_t span;
  uint32_t planes; ///< 0 for a payload of bytes
  uint32_t length;
  float pitch_hz;
  float clarity;
} Queued;

typedef struct {
  unsigned char* bytes;
  _Atomic uint64_t written;
  _Atomic uint64_t read;
} MessageQueue;

/// [main-thread] `queue` starts as all zeros. False if out of memory.
bool message_queue_init(MessageQueue* queue);
void message_queue_destroy(MessageQueue* queue);

/// [engine-thread] False if there is no room.
bool message_queue_push(MessageQueue* queue, const Queued* message, const void* payload);

/// [audio-thread] The oldest message, or NULL. It lasts until it is popped.
const Queued* message_queue_peek(MessageQueue* queue);
void message_queue_pop(MessageQueue* queue, const Queued* message);
