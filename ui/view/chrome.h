// What changes only when a setting does: the header, the rulers and the controls.
#pragma once

#include "ui/draw/paint.h"
#include "ui/view/scene.h"
#include "ui/view/target.h"

/// Paints the whole window, so all other parts must be drawn again after it.
void chrome_draw(const Painter* painter, const Scene* scene, Target hovered);
