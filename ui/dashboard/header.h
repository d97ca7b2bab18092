// The top row: the tabs, why the picture stands still, Freeze and Settings.
#pragma once

#include "ui/model/model.h"
#include "ui/widgets/canvas.h"

/// On a blank area.
void header_draw(const Canvas* canvas, Rect area, const Model* model);
