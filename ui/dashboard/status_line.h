// The bottom line: the readout and the hint for what is under the pointer, or else what is
// computing and why; and level, peak and dropped frames.
#pragma once

#include "ui/model/model.h"
#include "ui/widgets/canvas.h"

/// `readout` may be empty, and `hint` NULL.
void status_line_draw(const Canvas* canvas, Rect area, const Model* model, const char* readout,
                      const char* hint);
