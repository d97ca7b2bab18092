#include "cli/summary/clipping.h"

#include <math.h>
#include <stdbool.h>

enum { LEAST_RUN = 3 };

/// Audio that was clipped at 16 or 24 bits stays so in a wider container.
static bool is_at_full_scale(float sample, float full_scale) {
  const float size = fabsf(sample);
  return size >= full_scale || size == 1 - 0x1p-15F || size == 1 - 0x1p-23F;
}

void clipping_add(Clipping* clipping, const float* samples, size_t count, float full_scale) {
  for (size_t i = 0; i < count; ++i) {
    // Any run that counts holds one of each three samples, so the others need no look.
    while (!clipping->run && i + LEAST_RUN < count &&
           !is_at_full_scale(samples[i + LEAST_RUN - 1], full_scale)) {
      i += LEAST_RUN;
    }
    clipping->run = is_at_full_scale(samples[i], full_scale) ? clipping->run + 1 : 0;
    clipping->clipped += clipping->run == LEAST_RUN ? LEAST_RUN : clipping->run > LEAST_RUN;
  }
}
