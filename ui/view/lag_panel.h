// The autocorrelation over lag, with the period that the pitch tracker chose.
#pragma once

#include "ui/draw/axis.h"
#include "ui/draw/paint.h"
#include "ui/view/layout.h"

/// In milliseconds: a little more than the longest period searched, if the curve goes that far.
Axis lag_panel_axis(const Layout* layout, const Model* model);

/// Draws the pane with its rulers.
void lag_panel_draw(const Painter* painter, const Layout* layout, const Model* model);
