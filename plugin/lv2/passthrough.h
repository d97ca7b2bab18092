// Makes the outputs the inputs, bit for bit.
#pragma once

#include <stdint.h>

/// [audio-thread] A host may give an output the buffer of either input, or none.
void pass_through(const float* const inputs[], float* const outputs[], uint32_t channel_count,
                  uint32_t count);
