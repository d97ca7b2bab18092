// Cuts a turn at fixed positions, so that what is summed does not depend on the host's blocks.
#pragma once

#include "plugin/stages/stage.h"

/// The part of a turn that lies between two multiples of a period.
typedef struct {
  int64_t start;
  uint32_t count; ///< 0 past the turn's end
  bool completes_period;
} Slice;

static inline Slice slice_at(const Turn* turn, int64_t start, int64_t period_samples) {
  const int64_t boundary = (start / period_samples + 1) * period_samples;
  const int64_t end = boundary < turn->end ? boundary : turn->end;
  return (Slice){start, (uint32_t)(end - start), end == boundary};
}

#define FOR_EACH_SLICE(slice, turn, period_samples)                                                \
  for (Slice slice = slice_at(turn, (turn)->start, period_samples); (slice).count;                 \
       (slice) = slice_at(turn, (slice).start + (slice).count, period_samples))
