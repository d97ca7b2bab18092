#include "ui/draw/axis.h"

#include <math.h>

/// A logarithmic axis over a smaller ratio holds too few of 1, 2, 5 … and gets even steps.
static const double NARROW_RATIO = 4;

double axis_pixel(const Axis* axis, double value) {
  const double share = axis->logarithmic ? log(value / axis->low) / log(axis->high / axis->low)
                                         : (value - axis->low) / (axis->high - axis->low);
  return (axis->upward ? 1 - share : share) * axis->length_px;
}

double axis_value(const Axis* axis, double pixel) {
  const double share = axis->upward ? 1 - pixel / axis->length_px : pixel / axis->length_px;
  return axis->logarithmic ? axis->low * pow(axis->high / axis->low, share)
                           : axis->low + (axis->high - axis->low) * share;
}

bool axis_equal(const Axis* a, const Axis* b) {
  return a->low == b->low && a->high == b->high && a->length_px == b->length_px &&
         a->upward == b->upward && a->logarithmic == b->logarithmic;
}

/// Shows what now lies between two pixels.
static Axis showing(const Axis* axis, const Axis* limits, double start_px, double end_px) {
  const double first = axis_pixel(axis, axis->upward ? limits->high : limits->low);
  const double last = axis_pixel(axis, axis->upward ? limits->low : limits->high);
  const double length = fmin(end_px - start_px, last - first);
  const double start = fmax(fmin(start_px, last - length), first);
  Axis shown = *axis;
  shown.low = axis_value(axis, axis->upward ? start + length : start);
  shown.high = axis_value(axis, axis->upward ? start : start + length);
  return shown;
}

Axis axis_zoomed(const Axis* axis, const Axis* limits, double factor, double pivot_px) {
  return showing(axis, limits, pivot_px - pivot_px * factor,
                 pivot_px + (axis->length_px - pivot_px) * factor);
}

Axis axis_panned(const Axis* axis, const Axis* limits, double distance_px) {
  return showing(axis, limits, -distance_px, axis->length_px - distance_px);
}

/// The smallest 1, 2 or 5 times a power of ten that is no less than `least`.
static double round_step(double least) {
  const double power = pow(10, floor(log10(least)));
  const double digit = least / power;
  return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

/// What `spacing_px` spans where values are closest together.
static double least_step(const Axis* axis, double spacing_px) {
  const double spacing = fmax(spacing_px, axis->length_px / (MAX_TICKS - 1.0));
  return axis->high - axis_value(axis, axis->upward ? spacing : axis->length_px - spacing);
}

static Ticks multiples(const Axis* axis, double step) {
  const double slack = 1e-9; // Keeps a tick that lies on an end
  const double first = ceil(axis->low / step - slack);
  Ticks ticks = {0};
  while (ticks.count < MAX_TICKS && first + (double)ticks.count <= axis->high / step + slack) {
    ticks.values[ticks.count] = (first + (double)ticks.count) * step;
    ++ticks.count;
  }
  return ticks;
}

static bool has_room(const Axis* axis, const Ticks* ticks, double value, double spacing_px) {
  const double least_ratio = pow(axis->high / axis->low, spacing_px / axis->length_px);
  for (size_t i = 0; i < ticks->count; ++i) {
    if (value < ticks->values[i] * least_ratio && ticks->values[i] < value * least_ratio) {
      return false;
    }
  }
  return ticks->count < MAX_TICKS;
}

static Ticks decade_ticks(const Axis* axis, double spacing_px) {
  static const double ROUNDEST_FIRST[] = {1, 2, 5, 3, 7, 4, 1.5, 6, 8, 9};
  Ticks ticks = {0};
  for (size_t i = 0; i < sizeof ROUNDEST_FIRST / sizeof *ROUNDEST_FIRST; ++i) {
    for (int decade = (int)floor(log10(axis->low)); decade <= log10(axis->high); ++decade) {
      const double value = ROUNDEST_FIRST[i] * pow(10, decade);
      if (value >= axis->low && value <= axis->high && has_room(axis, &ticks, value, spacing_px)) {
        ticks.values[ticks.count++] = value;
      }
    }
  }
  return ticks;
}

Ticks axis_ticks(const Axis* axis, double spacing_px) {
  return axis->logarithmic && axis->high > NARROW_RATIO * axis->low
             ? decade_ticks(axis, spacing_px)
             : multiples(axis, round_step(least_step(axis, spacing_px)));
}

double round_clock_step(double least_seconds) {
  static const double STEPS[] = {10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600};
  if (least_seconds <= 5) {
    return round_step(fmax(least_seconds, 0.001));
  }
  for (size_t i = 0; i < sizeof STEPS / sizeof *STEPS; ++i) {
    if (STEPS[i] >= least_seconds) {
      return STEPS[i];
    }
  }
  return 3600 * round_step(least_seconds / 3600);
}

Ticks axis_clock_ticks(const Axis* axis, double spacing_px) {
  return multiples(axis, round_clock_step(least_step(axis, spacing_px)));
}
