// Keeps the Vulkan driver's code from running when the process can no longer bear it: while exit()
// destroys the driver's statics, and in a forked child, which lacks the driver's threads.
// All is [thread-safe].
#pragma once

#include <stdbool.h>

/// For each thread of the host that makes an instance, in case it is the one that will exit.
void driver_gate_watch_thread(void);

/// Exit handlers run newest first, and a driver adds its own as it loads and compiles. Call this
/// often meanwhile, to stay ahead of them.
void driver_gate_stay_first(void);

/// Why the driver may not be called, as a phrase, or NULL.
const char* driver_gate_refusal(void);

/// False if there is a refusal. Otherwise exit() waits, for a bounded time, until the thread
/// leaves.
bool driver_gate_enter(void);
void driver_gate_leave(void);
