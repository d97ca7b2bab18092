// The values that a control may take.
#pragma once

typedef enum { RANGE_CONTINUOUS, RANGE_INTEGER, RANGE_POWER_OF_TWO, RANGE_TOGGLE } RangeKind;

typedef struct {
  RangeKind kind;
  float minimum;
  float maximum;
  float fallback; ///< The default
} Range;

/// The nearest value that `range` allows; NaN gives the default, and a toggle is on above 0.
/// [thread-safe]
float range_constrain(const Range* range, float value);
