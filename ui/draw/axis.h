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

/// What `axis` shows after a zoom around a pixel, by a `factor` that is below 1 to zoom in, or
/// after its picture was dragged right or down. Each moves as little as keeps it within `limits`.
Axis axis_zoomed(const Axis* axis, const Axis* limits, double factor, double pivot_px);
Axis axis_panned(const Axis* axis, const Axis* limits, double distance_px);

enum { MAX_TICKS = 128 };

typedef struct {
  size_t count;
  double values[MAX_TICKS];
} Ticks;

/// Round values within the axis, at least `spacing_px` apart, rising if the axis is linear.
Ticks axis_ticks(const Axis* axis, double spacing_px);

/// The shortest round number of seconds that is no less than `least_seconds`: 15, 30 and 60 are.
double round_clock_step(double least_seconds);

/// As axis_ticks(), for seconds.
Ticks axis_clock_ticks(const Axis* axis, double spacing_px);
