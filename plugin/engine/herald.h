// Takes one line to the host's log on a thread of its own, since a host's log may block for ever
// or call back into the plugin.
#pragma once

typedef void (*HostLogger)(void* context, const char* line);

typedef struct Herald Herald;

/// NULL if there is no memory or no thread.
Herald* herald_start(HostLogger log, void* context, const char* line);

/// No call of the log begins after this. It waits briefly for one that is under way, unless it is
/// called from there. `herald` may be NULL.
void herald_finish(Herald* herald);
