#include "plugin/lv2/passthrough.h"

#include <stdbool.h>
#include <string.h>

static void copy_channel(const float* input, float* output, uint32_t count) {
  if (output && output != input) {
    memmove(output, input, count * sizeof(float));
  }
}

static void swap_channels(const float* const inputs[], float* const outputs[], uint32_t count) {
  for (uint32_t i = 0; i < count; ++i) {
    uint32_t left = 0; // As bits, which a NaN keeps
    memcpy(&left, &inputs[0][i], sizeof left);
    memcpy(&outputs[1][i], &inputs[1][i], sizeof left);
    memcpy(&outputs[0][i], &left, sizeof left);
  }
}

void pass_through(const float* const inputs[], float* const outputs[], uint32_t channel_count,
                  uint32_t count) {
  if (channel_count == 1) {
    copy_channel(inputs[0], outputs[0], count);
    return;
  }
  const bool right_first = outputs[0] == inputs[1];
  if (right_first && outputs[1] == inputs[0]) {
    if (inputs[0] != inputs[1]) {
      swap_channels(inputs, outputs, count);
    }
    return;
  }
  copy_channel(inputs[right_first], outputs[right_first], count);
  copy_channel(inputs[!right_first], outputs[!right_first], count);
}
