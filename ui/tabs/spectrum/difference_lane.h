// The lane that shows the long average less a reference.
#pragma once

#include "ui/tabs/spectrum/state.h"

/// With its ruler. A reference must be shown.
void difference_lane_draw(const TabContext* tab, const Canvas* canvas);

Line difference_lane_readout(const TabContext* tab, int x);
