#include "cli/picture.h"

#include "cli/overview.h"
#include "cli/png.h"
#include "ui/draw/keyboard.h"
#include "ui/draw/plot.h"
#include "ui/draw/rulers.h"
#include "ui/draw/text.h"

#include <errno.h>
#include <stdlib.h>

enum { MARGIN = 14, HEADING_HEIGHT = 54, LEGEND_WIDTH = 220 };

static const double LOWEST_HZ = 20;
static const double SHORTEST_SECONDS = 0.01; // So that an empty file still has a time axis
static const double USUAL_FLOOR_DB = -110;   // Low enough to show where a lossy encoder cut off
static const double LEAST_RANGE_DB = 70;
static const double MOST_RANGE_DB = 100;

struct Picture {
  PictureOptions options;
  char title[TEXT_MAX_BYTES];
  Overview* overview;
};

Picture* picture_new(const PictureOptions* options) {
  Picture* const picture = malloc(sizeof *picture);
  if (!picture) {
    return NULL;
  }
  *picture = (Picture){.options = *options, .overview = overview_new(options)};
  if (!picture->overview) {
    free(picture);
    return NULL;
  }
  text_copy_printable(picture->title, sizeof picture->title, options->title ? options->title : "");
  return picture;
}

void picture_free(Picture* picture) {
  if (picture) {
    overview_free(picture->overview);
    free(picture);
  }
}

void picture_add_frame(Picture* picture, int64_t position, const SpectrumFrame* frame) {
  overview_add_frame(picture->overview, position, frame);
}

void picture_add_pitch(Picture* picture, int64_t position, float pitch_hz, float clarity) {
  overview_add_pitch(picture->overview, position, pitch_hz, clarity);
}

/// The colours end at the next 10 dB above the strongest cell, so a quiet file is as easy to read.
static LevelScale fitted_levels(const ColumnSeries* columns) {
  uint8_t strongest = 0;
  for (size_t i = 0; i < columns->count; ++i) {
    for (uint32_t cell = 0; cell < columns->items[i].cell_count; ++cell) {
      const uint8_t level = columns->items[i].cells[cell].level;
      strongest = level > strongest ? level : strongest;
    }
  }
  const double wanted_db = strongest ? 10 * ceil(cell_level_db(strongest) / 10.0) : 0;
  const double ceiling_db = clamped(wanted_db, COLUMN_FLOOR_DB + LEAST_RANGE_DB, 0);
  const double range_db = clamped(ceiling_db - USUAL_FLOOR_DB, LEAST_RANGE_DB, MOST_RANGE_DB);
  return (LevelScale){(float)(ceiling_db - range_db), (float)ceiling_db, 0};
}

static void draw_legends(const Painter* painter, Rect* heading, const Plot* plot) {
  const TextStyle caption = {TEXT_SMALL, COLOUR_TEXT_DIM, ALIGN_LEFT, false};
  const int width = pixel_within(heading->width * 0.3, 0, px(painter, LEGEND_WIDTH));
  Rect legend = cut_right(heading, width);
  text_draw_in(painter, caption, cut_top(&legend, px(painter, 18)), "Level, dBFS");
  ruler_draw_colour_bar(painter, legend, &plot->levels, plot->mode);
  cut_right(heading, px(painter, 2 * MARGIN));
  if (plot->mode == VIEW_MODE_PHASE) {
    legend = cut_right(heading, width * 3 / 4);
    text_draw_in(painter, caption, cut_top(&legend, px(painter, 18)), "Phase");
    ruler_draw_phase_bar(painter, legend);
    cut_right(heading, px(painter, MARGIN));
  }
}

static bool has_pitch(const PitchSeries* pitches) {
  for (size_t i = 0; i < pitches->count; ++i) {
    if (pitches->items[i].hz > 0) {
      return true;
    }
  }
  return false;
}

static void draw_heading(const Painter* painter, Rect heading, const Picture* picture,
                         const Plot* plot) {
  static const char* const KINDS[] = {[VIEW_MODE_MAGNITUDE] = "Spectrogram",
                                      [VIEW_MODE_SHARP] = "Reassigned spectrogram",
                                      [VIEW_MODE_PHASE] = "Phase spectrogram"};
  const PictureOptions* const options = &picture->options;
  char details[TEXT_MAX_BYTES];
  snprintf(details, sizeof details, "%s%s  ·  %s  ·  FFT %u, hop %u  ·  A4 = %s",
           KINDS[options->mode], has_pitch(&plot->pitches) ? ", pitch in cyan" : "",
           label_short(options->sample_rate / 1000, " kHz").text, options->fft_size,
           options->hop_samples, label_short(options->tuning_hz, " Hz").text);
  draw_legends(painter, &heading, plot);
  text_draw_in(painter, (TextStyle){16, COLOUR_TEXT, ALIGN_LEFT, true},
               cut_top(&heading, px(painter, 24)), picture->title);
  text_draw_in(painter, (TextStyle){11, COLOUR_TEXT_DIM, ALIGN_LEFT, false},
               cut_top(&heading, px(painter, 20)), details);
}

static bool draw_plot(const Painter* painter, Rect area, const Plot* plot) {
  cairo_surface_t* const image =
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, area.width, area.height);
  const bool drawn = plot_draw(plot, image, 0);
  paint_image(painter, area, image);
  cairo_surface_destroy(image);
  return drawn;
}

static bool draw_page(const Painter* painter, Picture* picture, double seconds) {
  const PictureOptions* const options = &picture->options;
  Rect area = {0, 0, (int)options->width, (int)options->height};
  paint_rect(painter, area, COLOUR_PANEL);
  cut_top(&area, px(painter, MARGIN - 4));
  cut_right(&area, px(painter, MARGIN));
  Rect heading = cut_top(&area, px(painter, HEADING_HEIGHT));
  Rect time_ruler = cut_bottom(&area, px(painter, RULER_HEIGHT + 6));
  const Rect hz_ruler = cut_left(&area, px(painter, RULER_WIDTH));
  const Rect keys = cut_left(&area, px(painter, KEYBOARD_WIDTH));
  Rect hz_caption = cut_left(&heading, hz_ruler.width);
  cut_right(&hz_caption, px(painter, 7));
  cut_left(&time_ruler, area.x);

  Plot plot = {.time = {.high = fmax(seconds, SHORTEST_SECONDS), .length_px = area.width},
               .frequency = {LOWEST_HZ, options->sample_rate / 2, area.height, true, true},
               .mode = options->mode,
               .tuning_hz = options->tuning_hz,
               .scale = painter->scale,
               .columns = overview_columns(picture->overview),
               .pitches = overview_pitches(picture->overview)};
  plot.levels = fitted_levels(&plot.columns);

  draw_heading(painter, heading, picture, &plot);
  text_draw_in(painter, (TextStyle){TEXT_SMALL, COLOUR_TEXT_DIM, ALIGN_RIGHT, false},
               cut_bottom(&hz_caption, px(painter, 20)), "Hz");
  ruler_draw_frequency(painter, hz_ruler, &plot.frequency);
  keyboard_draw(painter, keys, &plot.frequency, plot.tuning_hz, NO_NOTE);
  ruler_draw_time(painter, time_ruler, &plot.time);
  return draw_plot(painter, area, &plot) && cairo_status(painter->cr) == CAIRO_STATUS_SUCCESS;
}

bool picture_write_png(Picture* picture, int64_t total_samples, FILE* stream) {
  const PictureOptions* const options = &picture->options;
  cairo_surface_t* const image =
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, (int)options->width, (int)options->height);
  // Lettering grows with a large picture, which is usually shown smaller than it is.
  const double scale = fmax(1, fmin(options->width / 1280.0, options->height / 640.0));
  const Painter painter = {cairo_create(image), scale};
  const bool drawn = draw_page(&painter, picture, (double)total_samples / options->sample_rate);
  cairo_destroy(painter.cr);
  const bool written = drawn && png_write(image, stream);
  const int error = drawn ? errno : ENOMEM;
  cairo_surface_destroy(image);
  errno = error;
  return written;
}
