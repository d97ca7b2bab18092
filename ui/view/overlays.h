// What floats over the plot: the readout under the pointer, vibrato, and the phase legend.
#pragma once

#include "ui/draw/paint.h"
#include "ui/view/scene.h"

/// What lies at a pixel of the plot or of the spectrum beside it.
typedef struct {
  double age_seconds; ///< As on the time ruler
  double hz;
  float level_db; ///< Without tilt; NO_LEVEL_DB in a gap
} Readout;

/// `x` and `y` count from the window's corner, and `y` must lie within the plot's rows.
Readout readout_at(const Scene* scene, int x, int y);

/// Draws on the plot only; the hairline carries its row on across another area.
void overlay_draw_readout(const Painter* painter, const Scene* scene, int x, int y);
void overlay_draw_hairline(const Painter* painter, Rect area, int y);

/// Whatever the view adds to the plot, or a hint while there is nothing to show.
void overlay_draw_notes(const Painter* painter, const Scene* scene);

/// Text on a dark plate with its corner near `x`, `y`, moved as needed to stay inside `area`.
void overlay_draw_badge(const Painter* painter, Rect area, int x, int y, const char* text,
                        Colour colour);
