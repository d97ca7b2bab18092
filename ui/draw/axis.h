// The one mapping between values and pixels, which pictures, ticks and readouts all go through.
#pragma once

#include <stdbool.h>
#include <stddef.h>

/// Coordinates count from the left or top of what is drawn. Pixel n covers n up to n + 1.
typedef struct {
  double low, high; ///< At the outer edges; `low` is above 0 on a logarithmic axis
  int length_px;
  bool upward; ///< `low` is at the bottom, not at the left
  bool logarithmic;
} Axis;

double axis_pixel(const Axis* axis, double value);
double axis_value(const Axis* axis, double pixel);
bool axis_equal(const Axis* a, const Axis* b);

enum { MAX_TICKS = 128 };

typedef struct {
  size_t count;
  double values[MAX_TICKS];
} Ticks;

/// Round values within the axis, at least `spacing_px` apart, rising if the axis is linear.
Ticks axis_ticks(const Axis* axis, double spacing_px);

/// Likewise for seconds, which are round at 15, 30 and 60.
Ticks axis_clock_ticks(const Axis* axis, double spacing_px);
