// Decides what goes out on `notify`, and in what order.
#pragma once

#include "plugin/lv2/instance.h"

/// [audio-thread] Sends what there is room for: notes and MIDI, then news, then all else.
void outbound_send(Instance* instance);
