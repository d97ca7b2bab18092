// What all the pictures share: the sheet, its heading, and the way out as a PNG.
#pragma once

#include "cli/output/picture_style.h"
#include "ui/draw/paint.h"

#include <stdio.h>

enum { PAGE_MARGIN = 14 };

typedef struct {
  Painter painter;
  Rect heading; ///< From the left edge
  Rect body;
} Page;

Page page_begin(const PictureStyle* style);

/// Any bytes are safe.
void page_draw_titles(const Painter* painter, Rect area, const char* title, const char* details);

/// Writes the page if `is_drawn`, and frees it. False, with errno set, if either failed.
bool page_finish(Page* page, bool is_drawn, FILE* stream);
