// The bottom line: what is computing and why, level, bit depth, quantisation SNR, dropped frames.
#pragma once

#include "ui/draw/paint.h"
#include "ui/model/model.h"

void status_line_draw(const Painter* painter, Rect area, const Model* model);
