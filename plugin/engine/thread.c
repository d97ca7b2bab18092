#include "plugin/engine/thread.h"

#include "plugin/engine/denormals.h"

#include <signal.h>

static void free_owner(Thread* thread) {
  pthread_cond_destroy(&thread->ended);
  pthread_mutex_destroy(&thread->lock);
  thread->role->free_owner(thread->owner);
}

static void* thread_main(void* argument) {
  Thread* const thread = argument;
  pthread_setname_np(pthread_self(), thread->role->name);
  denormals_flush();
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

void thread_await(Thread* thread, double seconds) {
  const double deadline =
      clock_seconds() + (pthread_equal(thread->handle, pthread_self()) ? 0 : seconds);
  pthread_mutex_lock(&thread->lock);
  while (!thread->has_ended && condition_wait_until(&thread->ended, &thread->lock, deadline)) {
  }
  pthread_mutex_unlock(&thread->lock);
}

void thread_finish(Thread* thread, double seconds) {
  const pthread_t handle = thread->handle;
  thread_await(thread, seconds);
  pthread_mutex_lock(&thread->lock);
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
