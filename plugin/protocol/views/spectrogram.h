// The saved settings of the Spectrogram tab.
#pragma once

// clang-format off
#define SPECTROGRAM_VIEW_SETTINGS(X) \
  X(VIEW_CONSTANT_Q,         "viewConstantQ", "Constant-Q, whatever the view", TOGGLE, 0, 1, 0) \
  X(VIEW_LOG_FREQUENCY,      "viewLog",     "Logarithmic frequency",   TOGGLE,     0, 1, 1) \
  X(VIEW_FLOOR_DB,           "viewFloor",   "Floor",                   CONTINUOUS, -150, -20, -100) \
  X(VIEW_CEILING_DB,         "viewCeiling", "Ceiling",                 CONTINUOUS, -80, 6, 0) \
  X(VIEW_TILT_DB_PER_OCTAVE, "viewTilt",    "Tilt",                    CONTINUOUS, 0, 6, 0) \
  X(VIEW_LOW_HZ,             "viewLow",     "Lowest frequency shown",  CONTINUOUS, 0, 384000, 25) \
  X(VIEW_HIGH_HZ,            "viewHigh",    "Highest frequency shown", CONTINUOUS, 0, 384000, 20000)
// clang-format on
