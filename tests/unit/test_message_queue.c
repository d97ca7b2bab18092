#include "plugin/link/message_queue.h"
#include "tests/support/random.h"
#include "tests/support/testing.h"

#include <pthread.h>
#include <sched.h>
#include <string.h>

enum { LARGEST = 70000, MESSAGES = 2000 };

static uint8_t pattern[LARGEST + MESSAGES];

static Queued numbered(int64_t number) {
  Random random = {(uint64_t)number};
  const uint32_t planes = random_below(&random, 5);
  const uint32_t longest = random_below(&random, 4) ? 20 : LARGEST / 16;
  return (Queued){.type = planes ? QUEUED_SPECTRUM : QUEUED_COLUMN,
                  .position = number,
                  .planes = planes,
                  .length = random_below(&random, longest)};
}

static bool push(MessageQueue* queue, int64_t number) {
  const Queued message = numbered(number);
  return message_queue_push(queue, &message, &pattern[number % MESSAGES]);
}

static void pop(MessageQueue* queue, int64_t number) {
  const Queued* const got = message_queue_peek(queue);
  const Queued sent = numbered(number);
  assert_memory_equal(got, &sent, sizeof sent);
  const size_t bytes = sent.length * (sent.planes ? sent.planes * sizeof(float) : 1);
  assert_true(!memcmp(got + 1, &pattern[number % MESSAGES], bytes));
  message_queue_pop(queue, got);
}

static MessageQueue* new_queue(void) {
  static MessageQueue queue;
  Random random = {1};
  for (size_t i = 0; i < sizeof pattern; ++i) {
    pattern[i] = (uint8_t)random_bits(&random);
  }
  queue = (MessageQueue){0};
  assert_true(message_queue_init(&queue));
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
  return cmocka_run_group_tests(tests, NULL, NULL);
}
