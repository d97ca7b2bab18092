#include "tests/stand_in/clock.h"

#include "tests/stand_in/imports.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdint.h>
#include <stdlib.h>
#include <time.h>

enum { SECOND_NS = 1000000000, LONGEST_WAIT_NS = 5000000, STRIDE_NS = 40000000 };

static _Atomic int64_t skipped_ns;
static _Atomic int64_t to_skip_ns;

static int64_t to_ns(struct timespec time) {
  return time.tv_sec * SECOND_NS + time.tv_nsec;
}

static struct timespec from_ns(int64_t ns) {
  return (struct timespec){ns / SECOND_NS, ns % SECOND_NS};
}

static int64_t real_ns(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return to_ns(now);
}

/// The plugin takes a leap of its clock for a pause, so time is skipped a stride at each look.
static int get_time(clockid_t clock, struct timespec* now) {
  if (clock != CLOCK_MONOTONIC) {
    return clock_gettime(clock, now);
  }
  int64_t left = to_skip_ns;
  const int64_t stride = left < STRIDE_NS ? left : STRIDE_NS;
  if (atomic_compare_exchange_strong(&to_skip_ns, &left, left - stride)) {
    skipped_ns += stride;
  }
  *now = from_ns(real_ns(clock) + skipped_ns);
  return 0;
}

/// Notices a skip by waking without cause now and then, as POSIX allows.
static int timed_wait(pthread_cond_t* condition, pthread_mutex_t* mutex,
                      const struct timespec* deadline) {
  const int64_t last = to_ns(*deadline) - skipped_ns;
  const int64_t soon = real_ns(CLOCK_MONOTONIC) + (to_skip_ns ? 0 : LONGEST_WAIT_NS);
  const struct timespec until = from_ns(last < soon ? last : soon);
  return pthread_cond_timedwait(condition, mutex, &until) && last < soon ? ETIMEDOUT : 0;
}

void clock_stand_in(void) {
  if (!REDIRECT(PLUGIN_BINARY, clock_gettime, get_time) ||
      !REDIRECT(PLUGIN_BINARY, pthread_cond_timedwait, timed_wait)) {
    abort();
  }
}

void clock_skip(double seconds) {
  to_skip_ns += (int64_t)(seconds * SECOND_NS);
}

void clock_pass(double seconds) {
  clock_skip(seconds);
  while (to_skip_ns) {
    nap();
  }
}

void clock_pause(double seconds) {
  skipped_ns += (int64_t)(seconds * SECOND_NS);
}

void nap(void) {
  nanosleep(&(struct timespec){.tv_nsec = SECOND_NS / 1000}, NULL);
}
