#include "ui/draw/reassigned.h"

#include "ui/draw/geometry.h"

/// A dot's edge is this much weaker than its middle, which smooths sloping lines.
static const float EDGE_FADE_DB = 36;
static const double DOT_RADIUS_PX = 1.1;

/// A partial's strongest cell is at most half a cell from it. Energy from farther away is mostly
/// noise, and fades by this much for each further cell, which keeps the space between lines dark.
static const float STRAY_FADE_DB = 24;

/// axis_pixel() in single precision with its constants worked out, as it runs for every cell.
typedef struct {
  bool logarithmic;
  float origin, slope;
} RowFinder;

static RowFinder row_finder(const Axis* axis, double bin_hz) {
  const double origin = axis_pixel(axis, axis->logarithmic ? bin_hz : 0);
  const double next = axis_pixel(axis, axis->logarithmic ? 2 * bin_hz : bin_hz);
  return (RowFinder){axis->logarithmic, (float)origin, (float)(next - origin)};
}

static float row_of_bin(const RowFinder* finder, float bin) {
  return finder->origin + finder->slope * (finder->logarithmic ? log2f(bin) : bin);
}

static float excess(float value, float limit) {
  return value > limit ? value - limit : 0;
}

static void raise_row(const Plot* plot, const Tile* tile, int left, int right, int y,
                      float level_db) {
  for (int x = left; x < right; ++x) {
    float* const pixel = &tile->levels_db[x * plot->frequency.length_px + y];
    *pixel = level_db > *pixel ? level_db : *pixel;
  }
}

static void add_dot(const Plot* plot, const Tile* tile, int left, int right, float y,
                    float level_db) {
  const float radius = (float)(0.5 + (DOT_RADIUS_PX - 0.5) * plot->scale * plot->scale);
  const int top = pixel_within(y - radius + 0.5F, 0, plot->frequency.length_px);
  const int end = pixel_within(y + radius + 0.5F, 0, plot->frequency.length_px);
  for (int row = top; row < end; ++row) {
    const float outside = excess(fabsf((float)row + 0.5F - y), 0.5F) / (radius - 0.5F);
    raise_row(plot, tile, left, right, row, level_db - outside * EDGE_FADE_DB);
  }
}

typedef struct {
  int left, right;
} PixelRun;

/// The tile's pixels that a stretch of time covers; at least one, unless it lies outside.
static PixelRun pixel_run(const Tile* tile, double middle_x, double width_px) {
  const double half = width_px > 1 ? width_px / 2 : 0.5;
  return (PixelRun){pixel_within(middle_x - half + 0.5, 0, tile->width),
                    pixel_within(middle_x + half + 0.5, 0, tile->width)};
}

static void add_column(const Plot* plot, const Tile* tile, const Column* column) {
  const double px_per_second = plot->time.length_px / (plot->time.high - plot->time.low);
  const double x = axis_pixel(&plot->time, column->seconds) + TILE_NUDGE_PX - tile->first_x;
  const double width_px = column->span_seconds * px_per_second;
  const double px_per_step = (px_per_second / column->bin_hz + width_px) / COLUMN_TIME_STEPS;
  const RowFinder finder = row_finder(&plot->frequency, column->bin_hz);
  const float faintest_db = fmaxf(
      plot->levels.floor_db - level_tilt_db(&plot->levels, plot->frequency.high), COLUMN_FLOOR_DB);

  // The column's own time is marked as analysed, to tell silence from a gap.
  const PixelRun own = pixel_run(tile, x, width_px);
  for (int y = 0; y < plot->frequency.length_px; ++y) {
    raise_row(plot, tile, own.left, own.right, y, COLUMN_FLOOR_DB);
  }
  // Most cells of the columns near a narrow tile fall outside it, and this tells them cheaply.
  const double margin_px = width_px / 2 + 1;
  const int earliest = pixel_within((-x - margin_px) / px_per_step, INT8_MIN, INT8_MAX);
  const int latest = pixel_within((tile->width - x + margin_px) / px_per_step, INT8_MIN, INT8_MAX);
  for (uint32_t index = 0; index < column->cell_count; ++index) {
    const ColumnCell cell = column->cells[index];
    if ((unsigned)(cell.time - earliest) > (unsigned)(latest - earliest)) {
      continue;
    }
    const float shift = (float)cell.frequency / COLUMN_FREQUENCY_STEPS;
    const float level_db = cell_level_db(cell.level) - STRAY_FADE_DB * excess(fabsf(shift), 0.5F);
    if (level_db <= faintest_db || cell.frequency == COLUMN_ELSEWHERE) {
      continue;
    }
    const PixelRun run = pixel_run(tile, x + cell.time * px_per_step, width_px);
    if (run.left < run.right) {
      const double bin =
          cell_middle_bin(index, column->cell_count) + shift * (float)column_cell_width_bins(index);
      add_dot(plot, tile, run.left, run.right, row_of_bin(&finder, (float)bin), level_db);
    }
  }
}

void reassigned_fill(const Plot* plot, const Tile* tile) {
  const double start = axis_value(&plot->time, tile->first_x - 1);
  const double end = axis_value(&plot->time, tile->first_x + tile->width + 1);
  // Columns differ in reach, so each is asked; that costs little beside drawing one.
  for (size_t i = 0; i < plot->columns.count; ++i) {
    const Column* const column = &plot->columns.items[i];
    const double reach = column_reach_seconds(column);
    if (column->seconds + reach >= start && column->seconds - reach <= end) {
      add_column(plot, tile, column);
    }
  }
}
