// The Meters tab's figures, as the words on their tiles.
#pragma once

#include "ui/tabs/meters/state.h"

typedef enum {
  TILE_INTEGRATED,
  TILE_SHORT_TERM,
  TILE_MOMENTARY,
  TILE_RANGE,
  TILE_TRUE_PEAK,
  TILE_BITS,
  TILE_SNR,
  TILE_COUNT,
} TileId;

typedef struct {
  const char* caption;
  const char* hint;
  Colour key; ///< Of its curve in the graph, or 0
  Label value;
  Label remark; ///< Its unit, and how it stands to the target
  Colour colour;
} MeterTile;

/// To a tenth, or a dash for silence.
Label meters_level_label(float level);

MeterTile meters_tile(const MetersState* state, const Model* model, TileId id);

/// What the loudness covers, and whatever makes it less than the whole truth. True if that is a
/// warning.
bool meters_caveat(const MetersState* state, const Model* model, Line* line);

void tiles_draw(const Canvas* canvas, Rect row, const MetersState* state, const Model* model);
