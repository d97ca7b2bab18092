// The saved settings of the Notes tab.
#pragma once

// clang-format off
#define NOTES_VIEW_SETTINGS(X) \
  X(VIEW_ROLL_SEMITONES, "viewRoll", "Semitones shown", CONTINUOUS, 3, 72, 20)
// clang-format on
