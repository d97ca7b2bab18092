#include "ui/tabs/spectrum/owner_map.h"

#include "ui/draw/geometry.h"

#include <string.h>

static size_t ring_index(int64_t step) {
  return (size_t)((step % OWNER_MAP_ROWS + OWNER_MAP_ROWS) % OWNER_MAP_ROWS);
}

static int64_t step_of(double seconds) {
  return (int64_t)floor(clamped(seconds * OWNER_ROWS_A_SECOND, -1e15, 1e15));
}

static void merge(MixOwners* row, const MixOwners* column) {
  if (row->axis.count != column->axis.count) {
    *row = *column;
  }
  for (size_t band = 0; band < column->axis.count; ++band) {
    if (column->levels[band] > row->levels[band]) {
      row->levels[band] = column->levels[band];
      row->owners[band] = column->owners[band];
    }
  }
}

void owner_map_add(OwnerMap* map, const MixOwners* column, double seconds, double span_seconds) {
  const double reach_seconds = clamped(span_seconds, 0, 1) / 2;
  const int64_t last = step_of(seconds + reach_seconds - 0.5 / OWNER_ROWS_A_SECOND);
  const int64_t first = step_of(seconds - reach_seconds + 0.5 / OWNER_ROWS_A_SECOND);
  // It fills the rows whose middles it spans, or if it spans none, the row that holds its own.
  const int64_t from = first <= last ? first : step_of(seconds);
  const int64_t to = first <= last ? last : from;
  if (to < map->newest_step || to - map->newest_step >= OWNER_MAP_ROWS) {
    memset(map->rows, 0, sizeof map->rows);
    map->newest_step = to;
  }
  while (map->newest_step < to) {
    map->rows[ring_index(++map->newest_step)].axis.count = 0;
  }
  for (int64_t step = from; step <= to; ++step) {
    merge(&map->rows[ring_index(step)], column);
  }
}

const MixOwners* owner_map_row(const OwnerMap* map, int age_rows) {
  return &map->rows[ring_index(map->newest_step - age_rows)];
}
