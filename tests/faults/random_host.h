// A host that does all that LV2 allows, and some of what real hosts do besides, as a seed picks.
// It calls the descriptor itself, since lilv serves one thread only.
#pragma once

#include "cli/host.h"

/// One instance from instantiate to cleanup. [thread-safe]
///
/// With `uses_vulkan` it keeps to settings that need few shaders. If audio is changed, an output
/// is not finite, or `notify` is malformed or overrun, it prints the seed and aborts.
/// Returns how many messages came.
unsigned random_host_play(const Host* host, uint64_t seed, bool uses_vulkan);
