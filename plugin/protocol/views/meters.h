// The saved settings of the Meters tab.
#pragma once

// clang-format off
#define METERS_VIEW_SETTINGS(X)
// clang-format on
