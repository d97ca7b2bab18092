// Evenly spaced levels that samples lie on, give or take the rounding of a gain or an offset.
//
// Counts of samples are multiples of GRID_LANES.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { GRID_LANES = 4 };

/// The step of 24-bit audio, the finest that counts as a grid.
#define GRID_FINEST_STEP 0x1p-23

/// Rounded samples tell a step only to within these bounds.
typedef struct {
  double least;
  double most;
} GridStep;

typedef struct {
  GridStep step;
  float origin;   ///< One of the levels
  float rounding; ///< How far even the smallest samples may lie from their level
} SampleGrid;

/// The levels that samples lie on exactly, with a power of two as their step.
typedef struct {
  uint32_t used_bits; ///< The OR of all samples, in units of GRID_FINEST_STEP
  bool has_fraction;  ///< A sample is no whole number of those units
} BinaryGrid;

BinaryGrid grid_find_binary(const float* samples, size_t count);

/// Finds the coarsest grid that holds the samples. False if there is none that chance would not
/// explain as well. It costs some microseconds.
bool grid_find(const float* samples, size_t count, SampleGrid* grid);

/// Whether the samples lie on `grid`, and it is known well enough for that to mean something.
bool grid_holds(const SampleGrid* grid, const float* samples, size_t count);

/// For samples that `grid` holds: true if a glance shows that no coarser grid would.
bool grid_is_coarsest(const SampleGrid* grid, const float* samples, size_t count);

static inline double grid_step_middle(GridStep step) {
  return (step.least + step.most) / 2;
}

/// The step of the finer of two grids, if it divides the other's.
bool grid_common_step(GridStep one, GridStep other, GridStep* common);
