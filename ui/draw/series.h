// What is plotted against time: spectrogram columns and pitch estimates, each in order of time.
#pragma once

#include "plugin/protocol/column.h"

#include <stddef.h>

typedef struct {
  double seconds; ///< Its middle
  double span_seconds;
  double bin_hz; ///< Also 1 over the frame's length in seconds
  uint32_t cell_count;
  ColumnCell* cells;
} Column;

typedef struct {
  Column* items;
  size_t count;
} ColumnSeries;

typedef struct {
  double seconds;
  float hz; ///< 0 for none
  float clarity;
} PitchPoint;

typedef struct {
  PitchPoint* items;
  size_t count;
  double step_seconds; ///< Between points, where none was lost
} PitchSeries;

/// The index of the first item at or after a time; the count if there is none.
size_t columns_find(const ColumnSeries* columns, double seconds);
size_t pitches_find(const PitchSeries* pitches, double seconds);

/// The frequency at the middle of a cell, in bins.
double cell_middle_bin(uint32_t cell, uint32_t cell_count);

/// How far from its middle a column can put energy, in any view.
static inline double column_reach_seconds(const Column* column) {
  return 0.5 / column->bin_hz + 1.5 * column->span_seconds;
}

/// `level` may lie between two of a cell's steps.
static inline float cell_level_db(float level) {
  return COLUMN_FLOOR_DB + level * COLUMN_STEP_DB;
}
