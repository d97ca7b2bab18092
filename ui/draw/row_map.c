#include "ui/draw/row_map.h"

#include "ui/draw/geometry.h"

#include <stdlib.h>

typedef struct {
  uint32_t first, end; ///< The cells whose middles lie in the row
  float share;         ///< If none does: how far the row lies from cell `first` - 1 to `first`
} Row;

struct RowMap {
  Axis axis;
  double bin_hz; ///< With `cell_count`, the kind of column that `rows` is for
  uint32_t cell_count;
  Row rows[];
};

RowMap* row_map_new(const Axis* frequency) {
  RowMap* const map = calloc(1, sizeof *map + (size_t)frequency->length_px * sizeof(Row));
  if (map) {
    map->axis = *frequency;
  }
  return map;
}

void row_map_free(RowMap* map) {
  free(map);
}

static uint32_t first_cell_from(const RowMap* map, uint32_t cell, double bin) {
  while (cell < map->cell_count && cell_middle_bin(cell, map->cell_count) < bin) {
    ++cell;
  }
  return cell;
}

static void fit_rows(RowMap* map, const Column* column) {
  map->bin_hz = column->bin_hz;
  map->cell_count = column->cell_count;
  uint32_t cell = first_cell_from(map, 0, map->axis.low / map->bin_hz);
  for (int y = map->axis.length_px - 1; y >= 0; --y) {
    Row* const row = &map->rows[y];
    *row = (Row){cell, first_cell_from(map, cell, axis_value(&map->axis, y) / map->bin_hz), 0};
    if (row->first == row->end && cell > 0 && cell < map->cell_count) {
      const double below = cell_middle_bin(cell - 1, map->cell_count);
      const double above = cell_middle_bin(cell, map->cell_count);
      const double bin = axis_value(&map->axis, y + 0.5) / map->bin_hz;
      row->share = (float)((bin - below) / (above - below));
    }
    cell = row->end;
  }
}

/// As sent, phase flips from bin to bin and spins too fast to see. Against a steady sine at the bin
/// nearest to the partial, all of a partial's cells have one hue, which turns at their slow beat.
static uint8_t beat_phase(const Column* column, uint32_t index) {
  const ColumnCell cell = column->cells[index];
  const double shift =
      cell.frequency == COLUMN_ELSEWHERE ? 0 : (double)cell.frequency / COLUMN_FREQUENCY_STEPS;
  const double first_bin = column_cell_first_bin(index);
  const double width = column_cell_width_bins(index);
  const double partial_bin = floor(first_bin + width * (0.5 + shift));
  const double own_bin = clamped(partial_bin, first_bin, first_bin + width - 1);
  const double turns = own_bin / 2 - partial_bin * column->bin_hz * column->seconds;
  return (uint8_t)(cell.phase + (int)(256 * (turns - floor(turns)) + 0.5));
}

static uint32_t strongest_cell(const ColumnCell* cells, const Row* row) {
  uint32_t strongest = row->first;
  for (uint32_t cell = row->first + 1; cell < row->end; ++cell) {
    strongest = cells[cell].level > cells[strongest].level ? cell : strongest;
  }
  return strongest;
}

static float row_level(const ColumnCell* cells, const Row* row) {
  if (row->first == row->end) {
    const float below = cells[row->first - 1].level;
    return below + row->share * ((float)cells[row->first].level - below);
  }
  uint8_t level = 0;
  for (uint32_t cell = row->first; cell < row->end; ++cell) {
    level = cells[cell].level > level ? cells[cell].level : level;
  }
  return level;
}

void row_map_raise(RowMap* map, const Column* column, float* levels_db, uint8_t* phases) {
  if (column->bin_hz != map->bin_hz || column->cell_count != map->cell_count) {
    fit_rows(map, column);
  }
  for (int y = 0; y < map->axis.length_px; ++y) {
    const Row* const row = &map->rows[y];
    if (row->first == map->cell_count || row->end == 0) {
      continue;
    }
    const float level_db = cell_level_db(row_level(column->cells, row));
    if (phases && level_db > levels_db[y]) {
      const bool nearer_below = row->first == row->end && row->share < 0.5F;
      phases[y] = beat_phase(column, strongest_cell(column->cells, row) - nearer_below);
    }
    levels_db[y] = level_db > levels_db[y] ? level_db : levels_db[y];
  }
}

void levels_clear(float* levels_db, size_t count) {
  for (size_t i = 0; i < count; ++i) {
    levels_db[i] = NO_LEVEL_DB;
  }
}
