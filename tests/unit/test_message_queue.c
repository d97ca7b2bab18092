#include "plugin/link/link.h"
#include "tests/support/random.h"
#include "tests/support/testing.h"
#include "tests/unit/urids.h"

#include <pthread.h>
#include <sched.h>
#include <string.h>

enum { LARGEST = 70000, MESSAGES = 2000 };

static uint8_t pattern[LARGEST + MESSAGES];

static Message numbered(int64_t number) {
  Random random = {(uint64_t)number};
  const uint32_t size = random_below(&random, random_below(&random, 4) ? 80 : LARGEST / 2);
  return (Message){MESSAGE_COLUMN,
                   .display = {number, .bytes = {&pattern[number % MESSAGES], size}}};
}

static bool push(MessageQueue* queue, int64_t number) {
  const Message message = numbered(number);
  return message_queue_push(queue, &uris, &message, (Queued){.generation = (uint32_t)number});
}

static void pop(MessageQueue* queue, int64_t number) {
  const Queued* const queued = message_queue_peek(queue);
  const DisplayMessage sent = numbered(number).display;
  const DisplayMessage got = queued_message(&uris, queued).display;
  assert_true(queued->generation == number && got.position == number &&
              got.bytes.size == sent.bytes.size);
  assert_true(!memcmp(got.bytes.data, sent.bytes.data, sent.bytes.size));
  message_queue_pop(queue, queued);
}

static MessageQueue* new_queue(void) {
  static MessageQueue queue;
  Random random = {1};
  for (size_t i = 0; i < sizeof pattern; ++i) {
    pattern[i] = (uint8_t)random_bits(&random);
  }
  queue = (MessageQueue){0};
  assert_true(message_queue_init(&queue, MESSAGE_QUEUE_BYTES));
  return &queue;
}

TEST(a_full_queue_refuses_and_keeps_what_it_has) {
  MessageQueue* const queue = new_queue();
  for (int64_t pushed = 0, popped = 0; pushed < 5 * MESSAGES;) {
    while (push(queue, pushed)) {
      ++pushed;
    }
    assert_in_range(queue->written - queue->read, MESSAGE_QUEUE_BYTES - 2 * LARGEST,
                    MESSAGE_QUEUE_BYTES);
    while (popped < pushed) {
      pop(queue, popped++);
    }
    assert_null(message_queue_peek(queue));
  }
  message_queue_destroy(queue);
}

static void* push_all(void* queue) {
  for (int64_t number = 0; number < MESSAGES; ++number) {
    while (!push(queue, number)) {
      sched_yield();
    }
  }
  return NULL;
}

TEST(messages_cross_threads_whole_and_in_order) {
  MessageQueue* const queue = new_queue();
  pthread_t writer;
  pthread_create(&writer, NULL, push_all, queue);
  for (int64_t number = 0; number < MESSAGES; ++number) {
    while (!message_queue_peek(queue)) {
      sched_yield();
    }
    pop(queue, number);
  }
  pthread_join(writer, NULL);
  message_queue_destroy(queue);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_full_queue_refuses_and_keeps_what_it_has),
      cmocka_unit_test(messages_cross_threads_whole_and_in_order),
  };
  return cmocka_run_group_tests(tests, urids_open, urids_close);
}
