// Plain loops over spectra, as power and as the levels that messages carry.
#pragma once

#include "plugin/protocol/log_axis.h"

#include <stddef.h>

/// mean = (1 - weight) · mean + weight · power. A weight of 1 / n takes in the nth of a series.
void powers_blend(float* restrict mean, const float* restrict power, float weight, size_t count);

/// Never below -200.
void powers_to_decibels(float* restrict decibels, const float* restrict power, size_t count);
void powers_to_fine_levels(FineLevel* restrict levels, const float* restrict power, size_t count);
void powers_to_coarse_levels(CoarseLevel* restrict levels, const float* restrict power,
                             size_t count);

/// For -300 to 300 dB, within 0.0001 dB. The two may be one array.
void powers_from_decibels(float* power, const float* decibels, size_t count);
void powers_from_fine_levels(float* restrict power, const FineLevel* restrict levels, size_t count);
