// Counts the system calls of one thread, through seccomp. It needs Linux 5.5.
#pragma once

#include <stdbool.h>

/// Runs `work` on a new thread. Returns how many system calls that made between call_watch(true)
/// and call_watch(false), or -1 if the kernel does not allow watching.
int call_watch_run(void (*work)(void* context), void* context);

void call_watch(bool is_on);
