// The plugin's clock, which tests move forward so that they need not sit out its time limits.
// All is [thread-safe].
#pragma once

/// Until this is called, the plugin has the real clock.
void clock_stand_in(void);

void clock_skip(double seconds);

/// Sleeps for a millisecond of real time.
void nap(void);
