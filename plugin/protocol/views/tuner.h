// The saved settings of the Tuner tab.
#pragma once

// clang-format off
#define TUNER_VIEW_SETTINGS(X)
// clang-format on
