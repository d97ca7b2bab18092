// The saved settings of the Spectrum tab.
#pragma once

// clang-format off
#define SPECTRUM_VIEW_SETTINGS(X) \
  X(VIEW_TRACK_COLOUR, "viewColour", "Colour of the track", INTEGER, 0, 16, 0)
// clang-format on
