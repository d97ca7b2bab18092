// The saved settings of the window as a whole.
#pragma once

typedef enum {
  VIEW_MODE_MAGNITUDE,
  VIEW_MODE_SHARP,
  VIEW_MODE_PHASE,
  VIEW_MODE_PITCH,
  VIEW_MODE_AUTOCORRELATION,
} ViewMode;

/// VIEW_TAB counts tabs from 1. At 0 the tab is the one that holds VIEW_MODE.
enum { TUNER_VIEW_TAB = 4, VIEW_TAB_COUNT = 5 };

// clang-format off
#define WINDOW_VIEW_SETTINGS(X) \
  X(VIEW_TAB,          "viewTab",     "Tab",          INTEGER,    0, VIEW_TAB_COUNT, 0) \
  X(VIEW_BARS,         "viewBars",    "Song in bars", TOGGLE,     0, 1, 1) \
  X(VIEW_MODE,         "viewMode",    "View",         INTEGER,    0, VIEW_MODE_AUTOCORRELATION, 0) \
  X(VIEW_SECONDS,      "viewSeconds", "Time shown",   CONTINUOUS, 1, 60, 8) \
  X(VIEW_LARGE_TUNER,  "viewTuner",   "Large tuner",  TOGGLE,     0, 1, 0) \
  X(VIEW_ALL_CONTROLS, "viewAll",     "All controls", TOGGLE,     0, 1, 0)
// clang-format on
