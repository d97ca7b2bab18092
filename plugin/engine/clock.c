#include "plugin/engine/clock.h"

#include <stdatomic.h>
#include <stdint.h>
#include <time.h>

enum {
  SECOND_NS = 1000000000,
  /// Whoever waits looks at the clock this often, so a much longer gap is a pause.
  LONGEST_WAIT_NS = 50000000,
  LONGEST_GAP_NS = 60000000,
};

static _Atomic int64_t last_look_ns;
static _Atomic int64_t running_ns;

static int64_t nanoseconds(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (int64_t)now.tv_sec * SECOND_NS + now.tv_nsec;
}

/// Returns the running time.
static int64_t look(int64_t now_ns) {
  int64_t last = last_look_ns;
  while (last < now_ns && !atomic_compare_exchange_weak(&last_look_ns, &last, now_ns)) {
  }
  const int64_t gap = last < now_ns ? now_ns - last : 0;
  const int64_t counted = gap < LONGEST_GAP_NS ? gap : LONGEST_GAP_NS;
  return atomic_fetch_add(&running_ns, counted) + counted;
}

double clock_seconds(void) {
  return (double)look(nanoseconds(CLOCK_MONOTONIC)) / SECOND_NS;
}

double clock_thread_seconds(void) {
  return (double)nanoseconds(CLOCK_THREAD_CPUTIME_ID) / SECOND_NS;
}

void condition_init(pthread_cond_t* condition) {
  pthread_condattr_t attributes;
  pthread_condattr_init(&attributes);
  pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
  pthread_cond_init(condition, &attributes);
  pthread_condattr_destroy(&attributes);
}

bool condition_wait_until(pthread_cond_t* condition, pthread_mutex_t* mutex, double deadline) {
  const int64_t now = nanoseconds(CLOCK_MONOTONIC);
  const int64_t left = (int64_t)(deadline * SECOND_NS) - look(now);
  if (left <= 0) {
    return false;
  }
  const int64_t until = now + (left < LONGEST_WAIT_NS ? left : LONGEST_WAIT_NS);
  pthread_cond_timedwait(condition, mutex,
                         &(struct timespec){until / SECOND_NS, until % SECOND_NS});
  return true;
}
