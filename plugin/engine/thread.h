// Threads that stay out of the host's way, and waiting by the monotonic clock.
#pragma once

#include <pthread.h>
#include <stdbool.h>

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

/// Joins the thread and frees its owner. One that is still running after `seconds` is left to do
/// that itself, should it ever end.
void thread_finish(Thread* thread, double seconds);

double clock_seconds(void);

/// Makes a condition for condition_wait_until().
void condition_init(pthread_cond_t* condition);

/// False once clock_seconds() has reached `deadline`.
bool condition_wait_until(pthread_cond_t* condition, pthread_mutex_t* mutex, double deadline);
