#include "ui/draw/spectrogram.h"

#include "ui/draw/paint.h"
#include "ui/draw/reassigned.h"
#include "ui/draw/row_map.h"

#include <stdlib.h>

/// Levels are worked out a tile at a time: small enough for the cache, and wide enough that the
/// sharp view visits few columns twice.
enum { TILE_WIDTH = 64 };

typedef struct {
  RowMap* rows;
  Tile tile;
  uint8_t* phases; ///< Laid out as the tile's levels; NULL unless the view needs them
  float* spare_db; ///< One level for each row
  float* tilt_db;  ///< Likewise
} Workspace;

static void workspace_free(Workspace* work) {
  row_map_free(work->rows);
  free(work->tile.levels_db);
  free(work->phases);
  free(work->spare_db);
  free(work->tilt_db);
}

/// Needs workspace_free() even when it fails.
static bool workspace_init(Workspace* work, const Plot* plot) {
  const size_t height = (size_t)plot->frequency.length_px;
  const bool with_phase = plot->mode == VIEW_MODE_PHASE;
  *work = (Workspace){.rows = row_map_new(&plot->frequency),
                      .tile.levels_db = malloc(TILE_WIDTH * height * sizeof(float)),
                      .phases = with_phase ? calloc(TILE_WIDTH, height) : NULL,
                      .spare_db = malloc(height * sizeof(float)),
                      .tilt_db = malloc(height * sizeof(float))};
  return work->rows && work->tile.levels_db && (work->phases || !with_phase) && work->spare_db &&
         work->tilt_db;
}

static bool covers(const Column* column, double seconds) {
  return column && fabs(seconds - column->seconds) <= column->span_seconds / 2;
}

static bool adjoin(const Column* before, const Column* after) {
  return before && after &&
         after->seconds - before->seconds < 0.6 * (before->span_seconds + after->span_seconds);
}

/// For a pixel that lies between the middles of two columns, either of which may be NULL.
static void fill_between(const Plot* plot, Workspace* work, const Column* before,
                         const Column* after, double seconds, float* levels_db, uint8_t* phases) {
  if (!adjoin(before, after)) {
    if (covers(before, seconds) || covers(after, seconds)) {
      row_map_raise(work->rows, covers(before, seconds) ? before : after, levels_db, phases);
    }
    return;
  }
  const float share = (float)((seconds - before->seconds) / (after->seconds - before->seconds));
  const bool nearer_before = share < 0.5F;
  levels_clear(work->spare_db, (size_t)plot->frequency.length_px);
  row_map_raise(work->rows, nearer_before ? before : after, levels_db, phases);
  row_map_raise(work->rows, nearer_before ? after : before, work->spare_db, NULL);
  for (int y = 0; y < plot->frequency.length_px; ++y) {
    levels_db[y] += (work->spare_db[y] - levels_db[y]) * (nearer_before ? share : 1 - share);
  }
}

static void fill_pixel_column(const Plot* plot, Workspace* work, int x, float* levels_db,
                              uint8_t* phases) {
  const ColumnSeries* const columns = &plot->columns;
  const size_t first = columns_find(columns, axis_value(&plot->time, x - TILE_NUDGE_PX));
  const size_t end = columns_find(columns, axis_value(&plot->time, x + 1 - TILE_NUDGE_PX));
  for (size_t i = first; i < end; ++i) {
    row_map_raise(work->rows, &columns->items[i], levels_db, phases);
  }
  if (first == end) {
    fill_between(plot, work, first > 0 ? &columns->items[first - 1] : NULL,
                 first < columns->count ? &columns->items[first] : NULL,
                 axis_value(&plot->time, x + 0.5 - TILE_NUDGE_PX), levels_db, phases);
  }
}

static void fill_tile(const Plot* plot, Workspace* work) {
  const Tile* const tile = &work->tile;
  const size_t height = (size_t)plot->frequency.length_px;
  levels_clear(tile->levels_db, (size_t)tile->width * height);
  if (plot->mode == VIEW_MODE_SHARP) {
    reassigned_fill(plot, tile);
    return;
  }
  for (int x = 0; x < tile->width; ++x) {
    fill_pixel_column(plot, work, tile->first_x + x, tile->levels_db + (size_t)x * height,
                      work->phases ? work->phases + (size_t)x * height : NULL);
  }
}

static void colour_tile(const Plot* plot, const Workspace* work, cairo_surface_t* image) {
  const int height = plot->frequency.length_px;
  const LevelScale levels = plot->levels;
  const Colour* const plain = colour_map(plot->mode, 0);
  for (int y = 0; y < height; ++y) {
    uint32_t* const pixels = image_row(image, y) + work->tile.first_x;
    for (int x = 0; x < work->tile.width; ++x) {
      const int at = x * height + y;
      const float level_db = work->tile.levels_db[at];
      const Colour* const colours = work->phases ? colour_map(plot->mode, work->phases[at]) : plain;
      // A cell at its lowest holds silence, which no tilt may lift into view.
      const float shown_db = level_db + (level_db > COLUMN_FLOOR_DB ? work->tilt_db[y] : 0);
      pixels[x] = level_db == NO_LEVEL_DB ? COLOUR_WELL : colours[colour_step(&levels, shown_db)];
    }
  }
}

bool spectrogram_draw(const Plot* plot, cairo_surface_t* image, int first_x) {
  Workspace work;
  const bool ready = workspace_init(&work, plot);
  if (ready) {
    for (int y = 0; y < plot->frequency.length_px; ++y) {
      work.tilt_db[y] = level_tilt_db(&plot->levels, axis_value(&plot->frequency, y + 0.5));
    }
    cairo_surface_flush(image);
    for (int x = first_x; x < plot->time.length_px; x += TILE_WIDTH) {
      work.tile.first_x = x;
      work.tile.width = pixel_within(plot->time.length_px - x, 0, TILE_WIDTH);
      fill_tile(plot, &work);
      colour_tile(plot, &work, image);
    }
    cairo_surface_mark_dirty(image);
  }
  workspace_free(&work);
  return ready;
}

float spectrogram_level_db(const Plot* plot, int x, int y) {
  Workspace work;
  float level_db = NO_LEVEL_DB;
  if (workspace_init(&work, plot)) {
    levels_clear(work.tile.levels_db, (size_t)plot->frequency.length_px);
    fill_pixel_column(plot, &work, x, work.tile.levels_db, NULL);
    level_db = work.tile.levels_db[y];
  }
  workspace_free(&work);
  return level_db;
}
