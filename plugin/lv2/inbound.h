// Acts on what the host and the windows have put on `control`.
#pragma once

#include "plugin/lv2/instance.h"

/// [audio-thread] Once for each run, before its audio.
void inbound_receive(Instance* instance);
