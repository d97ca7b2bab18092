// The tuner: note, needle, cents and Hz. It grows with the height of its area.
#pragma once

#include "ui/draw/paint.h"
#include "ui/model/model.h"

void tuner_panel_draw(const Painter* painter, Rect area, const Model* model);
