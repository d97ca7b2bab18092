// The saved settings of the Meters tab.
#pragma once

// clang-format off
#define METERS_VIEW_SETTINGS(X) \
  X(VIEW_TARGET_LUFS,      "viewTarget",          "Loudness target", CONTINUOUS, -36, -5, -14) \
  X(VIEW_PEAK_LIMIT_DB,    "viewPeakLimit",       "True peak limit", CONTINUOUS, -9, 0, -1) \
  X(VIEW_LOUDNESS_SECONDS, "viewLoudnessSeconds", "Loudness shown",  CONTINUOUS, 15, 3840, 120)
// clang-format on
