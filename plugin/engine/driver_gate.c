#include "plugin/engine/driver_gate.h"

#include "plugin/engine/clock.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

/// Long enough to finish compiling a shader.
#define EXIT_SECONDS 10.0

static _Atomic(const char*) refusal;
static atomic_uint threads_inside;
static atomic_bool was_entered;

static void close_for_exit(void) {
  if (atomic_exchange(&refusal, "the host is exiting")) {
    return;
  }
  const double deadline = clock_seconds() + EXIT_SECONDS;
  while (threads_inside && clock_seconds() < deadline) {
    nanosleep(&(struct timespec){.tv_nsec = 1000000}, NULL);
  }
}

static void close_in_child(void) {
  if (was_entered) {
    refusal = "Vulkan does not survive a fork";
  }
}

__attribute__((constructor)) static void watch_forks(void) {
  pthread_atfork(NULL, NULL, close_in_child);
}

// exit() runs the destructors of its own thread before any handler, however new. The main thread's
// run at no other time. This is the C++ ABI's name for them, and not every C library has it.
// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)
__attribute__((weak)) int __cxa_thread_atexit_impl(void (*destroy)(void*), void* object,
                                                   void* library);
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static void end_main_thread(void* unused) {
  (void)unused;
  close_for_exit();
}

void driver_gate_watch_thread(void) {
  static atomic_flag is_watched = ATOMIC_FLAG_INIT;
  if (__cxa_thread_atexit_impl && gettid() == getpid() && !atomic_flag_test_and_set(&is_watched)) {
    __cxa_thread_atexit_impl(end_main_thread, NULL, (void*)&refusal);
  }
}

void driver_gate_stay_first(void) {
  if (!refusal) {
    atexit(close_for_exit);
  }
}

const char* driver_gate_refusal(void) {
  return refusal;
}

bool driver_gate_enter(void) {
  was_entered = true;
  ++threads_inside;
  const bool is_open = !refusal;
  threads_inside -= !is_open;
  return is_open;
}

void driver_gate_leave(void) {
  --threads_inside;
}
