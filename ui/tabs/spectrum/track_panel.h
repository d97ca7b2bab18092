// The list of tracks beside the curves.
#pragma once

#include "ui/tabs/spectrum/state.h"

void track_panel_draw(const TabContext* tab, const Canvas* canvas);

/// On SPOT_ALL_TRACKS, SPOT_OWN_TRACK, SPOT_TRACK or SPOT_TRACK_MENU.
void track_panel_gesture(const TabContext* tab, const Gesture* gesture);
