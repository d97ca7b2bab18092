// What surrounds the plots and changes only with the settings or the pointer: the toolbar, the
// rulers and the keyboard.
#pragma once

#include "ui/tabs/spectrum/state.h"

void frame_draw(const TabContext* tab, const Canvas* canvas);

/// Whether a spot lies along the frequency axis.
bool frame_spot_has_frequency(const Spot* spot);

/// Zooms and pans, on such a spot or on SPOT_LEVELS.
void frame_navigate(const TabContext* tab, const Gesture* gesture);
