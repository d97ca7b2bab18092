// What the audio thread does.
#pragma once

#include "plugin/lv2/instance.h"

/// [audio-thread] Neither allocates, locks, waits or makes a system call, unless freewheeling.
void process_activate(Instance* instance);
void process_run(Instance* instance, uint32_t count);
