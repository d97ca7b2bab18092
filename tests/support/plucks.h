// Plucked strings and mains hum. Each function adds to what `samples` holds.
#pragma once

#include "tests/support/random.h"

#include <stddef.h>

/// A slightly stiff string, plucked at a random place. Its first partial is at `hz`, and higher
/// ones die sooner.
void signal_add_pluck(float* samples, size_t count, double rate, double hz, double amplitude,
                      Random* random);

/// Five harmonics at random levels, with this RMS.
void signal_add_hum(float* samples, size_t count, double rate, double hz, double rms,
                    Random* random);
