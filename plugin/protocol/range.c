#include "plugin/protocol/range.h"

#include <math.h>

static float nearest_power_of_two(float minimum, float value) {
  float power = minimum;
  while (value >= 1.5F * power) {
    power *= 2;
  }
  return power;
}

float range_constrain(const Range* range, float value) {
  if (isnan(value)) {
    return range->fallback;
  }
  if (range->kind == RANGE_TOGGLE) {
    return value > 0 ? 1 : 0;
  }
  const float clamped = fminf(fmaxf(value, range->minimum), range->maximum);
  if (range->kind == RANGE_CONTINUOUS) {
    return clamped;
  }
  return range->kind == RANGE_POWER_OF_TWO ? nearest_power_of_two(range->minimum, clamped)
                                           : roundf(clamped);
}
