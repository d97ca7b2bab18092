// Threads that stay out of the host's way, and waiting by the monotonic clock.
#pragma once

#include <pthread.h>
#include <stdbool.h>

/// Starts a thread at normal priority with all signals blocked, whatever the caller's are.
bool thread_start(pthread_t* thread, void* (*main)(void*), void* argument);

/// For a new thread: names it, and makes denormals count as zero in it.
void thread_settle_in(const char* name);

double clock_seconds(void);

/// Makes a condition for condition_wait_until().
void condition_init(pthread_cond_t* condition);

/// False once clock_seconds() has reached `deadline`.
bool condition_wait_until(pthread_cond_t* condition, pthread_mutex_t* mutex, double deadline);
