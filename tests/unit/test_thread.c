#include "plugin/engine/thread.h"
#include "tests/support/testing.h"

#include <float.h>
#include <sched.h>
#include <signal.h>

typedef struct {
  bool blocks_signals;
  bool flushes_denormals;
  int policy;
  int releases;
} Habits;

static void note_habits(void* habits) {
  sigset_t blocked;
  pthread_sigmask(SIG_SETMASK, NULL, &blocked);
  volatile float tiny = FLT_MIN;
  tiny /= 4;
  *(Habits*)habits = (Habits){sigismember(&blocked, SIGINT) && sigismember(&blocked, SIGALRM),
                              tiny == 0, sched_getscheduler(0), 0};
}

static void keep(void* habits) {
  ++((Habits*)habits)->releases;
}

TEST(a_thread_has_its_own_habits_and_leaves_the_caller_s_alone) {
  // Unlike a real-time policy, this needs no privilege.
  pthread_setschedparam(pthread_self(), SCHED_BATCH, &(struct sched_param){0});
  const ThreadRole role = {"test", note_habits, keep};
  Thread thread;
  Habits started;
  Habits own;
  assert_true(thread_start(&thread, &role, &started));
  thread_finish(&thread, 100);
  assert_int_equal(started.releases, 1);
  note_habits(&own);
  assert_true(started.blocks_signals && started.flushes_denormals);
  assert_int_equal(started.policy, SCHED_OTHER);
  assert_false(own.blocks_signals || own.flushes_denormals);
}

TEST(a_wait_lasts_until_its_deadline) {
  pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  pthread_cond_t condition;
  condition_init(&condition);
  const double deadline = clock_seconds() + 0.02;
  pthread_mutex_lock(&mutex);
  while (condition_wait_until(&condition, &mutex, deadline)) {
  }
  pthread_mutex_unlock(&mutex);
  assert_at_most(deadline - 1e-6, clock_seconds());
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_thread_has_its_own_habits_and_leaves_the_caller_s_alone),
      cmocka_unit_test(a_wait_lasts_until_its_deadline),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
