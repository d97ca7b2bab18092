// The spectrogram of the whole mix, in the colours of the tracks that dominate it. It hangs under
// the curves on their frequency axis, and time runs down.
#pragma once

#include "ui/tabs/spectrum/state.h"

/// With its ruler.
void owner_lane_draw(const TabContext* tab, const Canvas* canvas);

Line owner_lane_readout(const TabContext* tab, int x, int y);
