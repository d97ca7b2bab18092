#include "cli/output/page.h"

#include "cli/output/png_file.h"
#include "ui/draw/text.h"

#include <errno.h>

enum { HEADING_HEIGHT = 54 };

Page page_begin(const PictureStyle* style) {
  cairo_surface_t* const image =
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)style->width, (int)style->height);
  // Lettering grows with a large picture, which is usually shown smaller than it is.
  const double scale = fmax(1, fmin(style->width / 1280.0, style->height / 640.0));
  Page page = {{cairo_create(image), scale}, .body = {0, 0, (int)style->width, (int)style->height}};
  cairo_surface_destroy(image);
  paint_rect(&page.painter, page.body, COLOUR_PANEL);
  cut_top(&page.body, px(&page.painter, PAGE_MARGIN - 4));
  cut_right(&page.body, px(&page.painter, PAGE_MARGIN));
  page.heading = cut_top(&page.body, px(&page.painter, HEADING_HEIGHT));
  return page;
}

void page_draw_titles(const Painter* painter, Rect area, const char* title, const char* details) {
  text_draw_in(painter, (TextStyle){16, COLOUR_TEXT, ALIGN_LEFT, true},
               cut_top(&area, px(painter, 24)), title);
  text_draw_in(painter, (TextStyle){11, COLOUR_TEXT_DIM, ALIGN_LEFT, false},
               cut_top(&area, px(painter, 20)), details);
}

bool page_finish(Page* page, bool is_drawn, FILE* stream) {
  cairo_t* const cr = page->painter.cr;
  is_drawn = is_drawn && cairo_status(cr) == CAIRO_STATUS_SUCCESS;
  const bool is_written = is_drawn && png_file_write(cairo_get_target(cr), stream);
  const int error = is_drawn ? errno : ENOMEM;
  cairo_destroy(cr);
  errno = error;
  return is_written;
}
