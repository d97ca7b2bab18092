// Scales, to shade on the roll.
#pragma once

#include "ui/draw/plot.h"
#include "ui/widgets/control.h"

extern const Control CONTROL_SCALE, CONTROL_SCALE_ROOT;

/// Tints the lanes of the chosen scale, if there is one, and its root's more. `area` is the plot's.
void scale_draw(const Painter* painter, Rect area, const Plot* plot, const Model* model);
