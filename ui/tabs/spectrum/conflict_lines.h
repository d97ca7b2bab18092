// The clashes between tracks, in words.
#pragma once

#include "ui/tabs/spectrum/state.h"

void conflict_lines_draw(const TabContext* tab, const Canvas* canvas);

/// Marks the range of the line under the pointer in the main plot.
void conflict_lines_mark(const TabContext* tab, const Canvas* canvas);

/// Zooms to the conflict in a place of the list.
void conflict_lines_zoom(const TabContext* tab, int place);
