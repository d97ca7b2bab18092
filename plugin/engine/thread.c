#include "plugin/engine/thread.h"

#include <signal.h>
#include <stdint.h>
#include <time.h>

#ifdef __SSE__
#include <xmmintrin.h>
#endif

static void flush_denormals(void) {
#if defined(__SSE__)
  _mm_setcsr(_mm_getcsr() | 0x8040); // Flush to zero, and denormals are zero
#elif defined(__aarch64__)
  uint64_t control = 0;
  __asm__ volatile("mrs %0, fpcr" : "=r"(control));
  __asm__ volatile("msr fpcr, %0" : : "r"(control | 1U << 24));
#endif
}

static void free_owner(Thread* thread) {
  pthread_cond_destroy(&thread->ended);
  pthread_mutex_destroy(&thread->lock);
  thread->role->free_owner(thread->owner);
}

static void* thread_main(void* argument) {
  Thread* const thread = argument;
  pthread_setname_np(pthread_self(), thread->role->name);
  flush_denormals();
  thread->role->main(thread->owner);

  pthread_mutex_lock(&thread->lock);
  const bool is_abandoned = thread->is_abandoned;
  thread->has_ended = true;
  pthread_cond_signal(&thread->ended);
  pthread_mutex_unlock(&thread->lock);
  if (is_abandoned) {
    free_owner(thread);
  }
  return NULL;
}

static bool create(Thread* thread) {
  pthread_attr_t attributes;
  if (pthread_attr_init(&attributes)) {
    return false;
  }
  // Analysis must never run at the priority of an audio thread that happened to start it.
  pthread_attr_setinheritsched(&attributes, PTHREAD_EXPLICIT_SCHED);
  pthread_attr_setschedpolicy(&attributes, SCHED_OTHER);

  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  // A sandbox may forbid setting the policy, and so does a host that runs as SCHED_IDLE.
  const bool started = !pthread_create(&thread->handle, &attributes, thread_main, thread) ||
                       !pthread_create(&thread->handle, NULL, thread_main, thread);
  pthread_sigmask(SIG_SETMASK, &before, NULL);
  pthread_attr_destroy(&attributes);
  return started;
}

bool thread_start(Thread* thread, const ThreadRole* role, void* owner) {
  *thread = (Thread){.role = role, .owner = owner};
  pthread_mutex_init(&thread->lock, NULL);
  condition_init(&thread->ended);
  if (!create(thread)) {
    free_owner(thread);
    return false;
  }
  return true;
}

void thread_finish(Thread* thread, double seconds) {
  const pthread_t handle = thread->handle;
  const double deadline = clock_seconds() + seconds;
  pthread_mutex_lock(&thread->lock);
  while (!thread->has_ended && condition_wait_until(&thread->ended, &thread->lock, deadline)) {
  }
  const bool has_ended = thread->has_ended;
  thread->is_abandoned = !has_ended;
  pthread_mutex_unlock(&thread->lock);
  if (has_ended) {
    pthread_join(handle, NULL);
    free_owner(thread);
  } else {
    pthread_detach(handle);
  }
}

double clock_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

void condition_init(pthread_cond_t* condition) {
  pthread_condattr_t attributes;
  pthread_condattr_init(&attributes);
  pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
  pthread_cond_init(condition, &attributes);
  pthread_condattr_destroy(&attributes);
}

bool condition_wait_until(pthread_cond_t* condition, pthread_mutex_t* mutex, double deadline) {
  const time_t whole = (time_t)deadline;
  const struct timespec until = {whole, (long)((deadline - (double)whole) * 1e9)};
  return pthread_cond_timedwait(condition, mutex, &until) == 0;
}
