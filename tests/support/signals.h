// Generated test signals. Each function adds to what `samples` holds.
#pragma once

#include <stddef.h>
#include <stdint.h>

/// `count` zeros, for free().
float* signal_new(size_t count);

void signal_add_sine(float* samples, size_t count, double cycles_per_sample, double amplitude);

/// Harmonics `first` to `last` at amplitude / h, leaving out those near or above half the rate.
void signal_add_harmonics(float* samples, size_t count, double cycles_per_sample, double amplitude,
                          unsigned first, unsigned last);

/// White and normal, with this RMS.
void signal_add_noise(float* samples, size_t count, double rms, uint64_t seed);
