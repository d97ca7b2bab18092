// The one analysis thread of a process. It runs while any instance is its client.
#pragma once

#include "plugin/link/link.h"

/// Called on the engine's thread with one line, and never after engine_leave().
typedef void (*EngineLog)(void* context, const char* line);

typedef struct EngineClient EngineClient;

/// [thread-safe] NULL if there is no memory or no thread.
EngineClient* engine_join(double sample_rate, uint32_t channel_count, EngineLog log,
                          void* log_context);

/// [thread-safe] The last client to leave joins the engine's threads, in bounded time.
void engine_leave(EngineClient* client);

/// [thread-safe]
Link* engine_link(EngineClient* client);

/// [audio-thread], but only when freewheeling: it locks and waits. Returns when all the audio in
/// the client's ring is analysed and published.
void engine_catch_up(EngineClient* client);
