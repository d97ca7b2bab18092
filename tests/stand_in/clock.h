// The plugin's clock, which tests move forward so that they need not sit out its time limits.
// All is [thread-safe].
#pragma once

/// Until this is called, the plugin has the real clock.
void clock_stand_in(void);

/// Time in which the process runs. It goes by as the plugin looks at its clock.
void clock_skip(double seconds);

/// The same, and waits for it to have gone by.
void clock_pass(double seconds);

/// Time in which the process is stopped.
void clock_pause(double seconds);

/// Sleeps for a millisecond of real time.
void nap(void);
