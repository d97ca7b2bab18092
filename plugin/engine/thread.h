// Threads that stay out of the host's way.
#pragma once

#include "plugin/engine/clock.h"

/// What a thread is for. Both functions get the `owner` that it is started with.
typedef struct {
  const char* name;
  void (*main)(void* owner);
  void (*free_owner)(void* owner);
} ThreadRole;

/// It is a part of its owner.
typedef struct {
  const ThreadRole* role;
  void* owner;
  pthread_t handle;
  pthread_mutex_t lock; ///< For the rest
  pthread_cond_t ended;
  bool has_ended;
  bool is_abandoned;
} Thread;

/// The thread has normal priority and all signals blocked, whatever the caller's are, and
/// denormals count as zero in it. If it cannot start, the owner is freed.
bool thread_start(Thread* thread, const ThreadRole* role, void* owner);

/// Waits at most this long for it to end, and not at all on the thread itself.
void thread_await(Thread* thread, double seconds);

/// Joins the thread and frees its owner. One that is still running after `seconds` is left to do
/// that itself, should it ever end.
void thread_finish(Thread* thread, double seconds);
