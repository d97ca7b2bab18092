// The sharp view: each cell is a dot at the time and frequency where its energy really lies.
#pragma once

#include "ui/draw/plot_subject.h"

/// A column's time often falls exactly between two pixels. Counted as this much later, it lands in
/// the same one whatever the rounding, wherever the axis starts.
#define TILE_NUDGE_PX 1e-3

/// Part of a plot's width, at its full height.
typedef struct {
  int first_x, width;
  float* levels_db; ///< One pixel column after another, each from the top
} Tile;

/// Raises the tile's levels. Dots that meet keep the strongest and are not summed, so a partial
/// has the level here that it has in the magnitude view.
void reassigned_fill(const Plot* plot, const Tile* tile);
