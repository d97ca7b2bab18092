#include "ui/view/status_line.h"

#include "ui/draw/labels.h"
#include "ui/draw/text.h"
#include "ui/view/layout.h"

#include <stdio.h>

static const Label NOTHING = {"–"};

static Label level_label(float level_db) {
  return level_db <= SILENCE_DB ? NOTHING : label_number(level_db, 1, " dB");
}

static Label bits_label(float bits) {
  return bits <= 0              ? NOTHING
         : bits >= NO_GRID_BITS ? (Label){"> 24 bit"}
                                : label_short(roundf(10 * bits) / 10, " bit");
}

static Label snr_label(float snr_db) {
  return snr_db == 0              ? NOTHING
         : snr_db >= EXACT_SNR_DB ? (Label){"exact"}
                                  : label_number(snr_db, 1, " dB");
}

/// The value gets the room of `widest`, so that nothing jumps as it changes.
static void draw_field(const Painter* painter, Rect* rest, const char* caption, Label value,
                       const char* widest, Colour colour) {
  const TextStyle caption_style = {TEXT_SMALL, COLOUR_TEXT_DIM, ALIGN_LEFT, false};
  const TextStyle value_style = {TEXT_SMALL, colour, ALIGN_LEFT, false};
  const double room =
      fmax(text_width(painter, value_style, widest), text_width(painter, value_style, value.text));
  text_draw_in(painter, value_style, cut_right(rest, (int)ceil(room)), value.text);
  const int caption_width = (int)text_width(painter, caption_style, caption) + px(painter, 5);
  text_draw_in(painter, caption_style, cut_right(rest, caption_width), caption);
  cut_right(rest, px(painter, 10));
}

static void draw_device(const Painter* painter, Rect area, const Model* model) {
  const float backend = model->ports[PORT_ACTIVE_BACKEND];
  const int size = px(painter, 6);
  const Rect light = {area.x, area.y + (area.height - size) / 2, size, size};
  paint_rounded(painter, light, 3,
                backend == BACKEND_VULKAN ? COLOUR_IN_TUNE
                : backend == BACKEND_CPU  ? COLOUR_PITCH
                                          : COLOUR_TICK);
  cut_left(&area, 2 * size);
  char text[TEXT_MAX_BYTES];
  snprintf(text, sizeof text, "%s%s%s", *model->device ? model->device : "No audio yet",
           *model->reason ? ": " : "", model->reason);
  text_draw_in(painter, (TextStyle){TEXT_SMALL, COLOUR_TEXT_DIM, ALIGN_LEFT, false}, area, text);
}

void status_line_draw(const Painter* painter, Rect area, const Model* model) {
  const float* const ports = model->ports;
  char snr_caption[32];
  snprintf(snr_caption, sizeof snr_caption, "%d-bit SNR", (int)ports[PORT_QUANT_BITS]);
  paint_clip(painter, area);
  paint_rect(painter, area, COLOUR_PANEL);
  Rect rest = rect_inset(area, px(painter, MARGIN + 2), 0);
  cut_bottom(&rest, px(painter, 2));
  draw_field(painter, &rest, "Dropped", label_number(ports[PORT_DROPPED], 0, ""), "0",
             ports[PORT_DROPPED] > 0 ? COLOUR_WARNING : COLOUR_TEXT);
  draw_field(painter, &rest, snr_caption, snr_label(ports[PORT_QUANT_SNR]), "100.0 dB",
             COLOUR_TEXT);
  draw_field(painter, &rest, "Depth", bits_label(ports[PORT_BITS]), "> 24 bit", COLOUR_TEXT);
  draw_field(painter, &rest, "Level", level_label(ports[PORT_LEVEL]), "−100.0 dB", COLOUR_TEXT);
  draw_device(painter, rest, model);
  paint_unclip(painter);
}
