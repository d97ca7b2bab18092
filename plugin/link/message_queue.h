// Carries results from the engine to the audio thread, in order and whole.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

enum { MESSAGE_QUEUE_BYTES = 1 << 20 };

typedef enum {
  MESSAGE_SPECTRUM,        ///< `planes` arrays of `length` floats
  MESSAGE_AUTOCORRELATION, ///< One such array
  MESSAGE_PITCH,
  MESSAGE_COLUMN,    ///< `length` bytes
  MESSAGE_LAG_CURVE, ///< Likewise
} MessageType;

/// Its payload follows it in the queue. docs/ports.md says what the fields mean for each type.
typedef struct {
  MessageType type;
  uint32_t generation;
  int64_t position;
  uint32_t fft_size;
  uint32_t span;
  uint32_t planes; ///< 0 for a payload of bytes
  uint32_t length;
  float pitch_hz;
  float clarity;
} Message;

typedef struct {
  unsigned char* bytes;
  _Atomic uint64_t written;
  _Atomic uint64_t read;
} MessageQueue;

/// [main-thread] `queue` starts as all zeros. False if out of memory.
bool message_queue_init(MessageQueue* queue);
void message_queue_destroy(MessageQueue* queue);

/// [engine-thread] False if there is no room.
bool message_queue_push(MessageQueue* queue, const Message* message, const void* payload);

/// [audio-thread] The oldest message, or NULL. It lasts until it is popped.
const Message* message_queue_peek(MessageQueue* queue);
void message_queue_pop(MessageQueue* queue, const Message* message);
