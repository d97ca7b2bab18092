// Moments of real signals, through the CPU back end.
#pragma once

#include "plugin/mix/hearing.h"

/// A cmocka group's setup and teardown.
int moments_open(void** state);
int moments_close(void** state);

/// Of hearing_frame_size() samples.
Moment moment_of(const float* samples, double sample_rate);
