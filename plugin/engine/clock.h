// The time in which the process ran. Ctrl-Z, a debugger or a suspend must not look like a hang, so
// a stretch in which no thread looked at this clock counts for little. All is [thread-safe].
#pragma once

#include <pthread.h>
#include <stdbool.h>

double clock_seconds(void);

/// The processor time of the calling thread. It is a system call.
double clock_thread_seconds(void);

/// Makes a condition for condition_wait_until().
void condition_init(pthread_cond_t* condition);

/// False once clock_seconds() has reached `deadline`. It may wake without cause.
bool condition_wait_until(pthread_cond_t* condition, pthread_mutex_t* mutex, double deadline);
