#include "ui/model/history.h"

#include "ui/model/timeline.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const double PITCH_STEP_SECONDS = 0.005;

void history_init(History* history) {
  history->columns.items = history->column_room;
  history->pitches.items = history->pitch_room;
  history->pitches.step_seconds = PITCH_STEP_SECONDS;
  history->changed_seconds = INFINITY;
}

static void note_change(History* history, double seconds) {
  history->changed_seconds = fmin(history->changed_seconds, seconds);
}

static void release_column(History* history, const Column* column) {
  history->cell_bytes -= column->cell_count * sizeof(ColumnCell);
  free(column->cells);
  --history->columns.count;
}

static void drop_columns_from(History* history, double seconds) {
  const ColumnSeries* const columns = &history->columns;
  while (columns->count > 0 && columns->items[columns->count - 1].seconds >= seconds) {
    const Column* const newest = &columns->items[columns->count - 1];
    note_change(history, newest->seconds - column_reach_seconds(newest));
    release_column(history, newest);
  }
}

void history_free(History* history) {
  drop_columns_from(history, -INFINITY);
}

static void make_room_for_column(History* history, double seconds, size_t bytes) {
  ColumnSeries* const columns = &history->columns;
  drop_columns_from(history, seconds);
  while (columns->count > 0 && (columns->items[0].seconds < seconds - HISTORY_SECONDS ||
                                columns->count >= HISTORY_MAX_COLUMNS ||
                                history->cell_bytes + bytes > HISTORY_MAX_CELL_BYTES)) {
    release_column(history, columns->items++);
  }
  if (columns->items - history->column_room >= HISTORY_MAX_COLUMNS) {
    columns->items = memmove(history->column_room, columns->items, columns->count * sizeof(Column));
  }
}

const Column* history_add_column(History* history, Column column, const void* cells) {
  const size_t bytes = column.cell_count * sizeof(ColumnCell);
  column.cells = malloc(bytes);
  if (!column.cells) {
    return NULL;
  }
  memcpy(column.cells, cells, bytes);
  make_room_for_column(history, column.seconds, bytes);
  ColumnSeries* const columns = &history->columns;
  if (columns->count > 0) { // The pixels since the one before are now blended with this one
    const Column* const before = &columns->items[columns->count - 1];
    note_change(history, fmax(before->seconds, column.seconds - 2 * before->span_seconds));
  }
  note_change(history, column.seconds - column_reach_seconds(&column));
  history->cell_bytes += bytes;
  columns->items[columns->count] = column;
  return &columns->items[columns->count++];
}

void history_add_pitch(History* history, PitchPoint pitch) {
  PitchSeries* const pitches = &history->pitches;
  pitches->count = pitches_find(pitches, pitch.seconds);
  if (pitches->count == HISTORY_MAX_PITCHES) {
    ++pitches->items;
    --pitches->count;
  }
  if (pitches->items - history->pitch_room >= HISTORY_MAX_PITCHES) {
    pitches->items = memmove(history->pitch_room, pitches->items, pitches->count * sizeof pitch);
  }
  pitches->items[pitches->count++] = pitch;
  note_change(history, pitch.seconds);
}
