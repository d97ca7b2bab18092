#include "ui/draw/series.h"

#include <assert.h>
#include <math.h>

static_assert(offsetof(Column, seconds) == 0 && offsetof(PitchPoint, seconds) == 0,
              "find() takes an item's time from its start");

static size_t find(const void* items, size_t count, size_t item_size, double seconds) {
  size_t low = 0;
  while (low < count) {
    const size_t middle = low + (count - low) / 2;
    if (*(const double*)((const char*)items + middle * item_size) < seconds) {
      low = middle + 1;
    } else {
      count = middle;
    }
  }
  return low;
}

size_t columns_find(const ColumnSeries* columns, double seconds) {
  return find(columns->items, columns->count, sizeof(Column), seconds);
}

size_t pitches_find(const PitchSeries* pitches, double seconds) {
  return find(pitches->items, pitches->count, sizeof(PitchPoint), seconds);
}

double cell_middle_bin(uint32_t cell, uint32_t cell_count) {
  const uint32_t width = cell + 1 < cell_count ? column_cell_width_bins(cell) : 1;
  return column_cell_first_bin(cell) + 0.5 * (width - 1);
}

double cell_middle_hz(const Column* column, uint32_t cell) {
  return column->bin_hz * (column->per_octave ? exp2((double)cell / column->per_octave)
                                              : cell_middle_bin(cell, column->cell_count));
}
