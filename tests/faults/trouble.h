// What the tests of failure share: a small render, and how it must end.
#pragma once

#include "tests/plugin/window_side.h"

/// The group's set-up, in place of rig_open().
int trouble_open(void** state);

/// Sends small spectra, and may fall back to the CPU.
Rig* trouble_rig(bool live);

/// The same for a rig that was made otherwise.
Rig* for_trouble(Rig* rig);

/// Plays on. All frames since the start must be there and be right, and all outputs finite.
void assert_renders(Rig* rig);

/// The CPU is working. The log has one line, which like hs:Status holds `reason`.
void assert_fell_back(const Rig* rig, const char* reason);

/// Ends a test or a part of one. The plugin must have given back all that it took.
void end_trouble(void);

/// For threads that the plugin has left behind.
void wait_until_nothing_is_held(void);
