#include "ui/dashboard/status_line.h"

#include "ui/dashboard/layout.h"
#include "ui/draw/text.h"

/// The figures give way to words that would have less room than they need beside this.
enum { FIGURES_WIDTH = 260 };

static const TextStyle READOUT_STYLE = {TEXT_NORMAL, COLOUR_TEXT, ALIGN_LEFT, false};
static const TextStyle HINT_STYLE = {TEXT_SMALL + 1, COLOUR_TEXT_DIM, ALIGN_LEFT, false};

typedef struct {
  const char* caption;
  const char* hint;
  Label value;
  const char* widest; ///< The value gets this room, so that nothing jumps as it changes
  bool alarming;
} Figure;

/// A host that does not run the plugin may report any level, and never updates it.
static Label level_label(const Model* model, float level_db) {
  const bool heard = model->timeline.sample_rate > 0 && model->stillness != PAUSE_NOT_RUN &&
                     model->stillness != PAUSE_BYPASSED;
  return heard && level_db > SILENCE_DB ? label_number(level_db, 1, " dB") : (Label){"–"};
}

static Rect draw_figure(const Painter* painter, Rect* rest, const Figure* figure) {
  const TextStyle caption_style = {TEXT_SMALL, COLOUR_TEXT_DIM, ALIGN_LEFT, false};
  const TextStyle value_style = {TEXT_SMALL, figure->alarming ? COLOUR_WARNING : COLOUR_TEXT,
                                 ALIGN_LEFT, false};
  const int value_width = (int)ceil(fmax(text_width(painter, value_style, figure->widest),
                                         text_width(painter, value_style, figure->value.text)));
  const int caption_width =
      (int)text_width(painter, caption_style, figure->caption) + px(painter, 5);
  const Rect box = cut_right(rest, caption_width + value_width);
  Rect inside = box;
  text_draw_in(painter, caption_style, cut_left(&inside, caption_width), figure->caption);
  text_draw_in(painter, value_style, inside, figure->value.text);
  cut_right(rest, px(painter, 10));
  return box;
}

static void draw_figures(const Canvas* canvas, Rect* rest, const Model* model) {
  const float dropped = model->ports[PORT_DROPPED];
  const float peak_db = model->transport.peak_db;
  const Figure figures[] = {{"Dropped", "Frames left out of the picture, never of the sound",
                             label_number(dropped, 0, ""), "0", dropped > 0},
                            {"Peak", "The largest sample of the last moments",
                             level_label(model, peak_db), "−100.0 dB", peak_db >= 0},
                            {"Level", "The RMS level now; a full-scale sine is 0 dB",
                             level_label(model, model->ports[PORT_LEVEL]), "−100.0 dB", false}};
  for (size_t i = 0; i < sizeof figures / sizeof *figures; ++i) {
    const Rect box = draw_figure(canvas->painter, rest, &figures[i]);
    canvas_add_spot(canvas, (Spot){box, SPOT_FIGURE, (int)i, figures[i].hint});
  }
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
  const Line line = line_printf("%s%s%s", *model->device ? model->device : "No audio yet",
                                *model->reason ? ": " : "", model->reason);
  text_draw_in(painter, (TextStyle){TEXT_SMALL, COLOUR_TEXT_DIM, ALIGN_LEFT, false}, area,
               line.text);
}

static void draw_state(const Painter* painter, Rect area, const Model* model) {
  const int32_t flags = model->transport.flags;
  if (flags & (TRANSPORT_FIRST_COPY | TRANSPORT_LATER_COPY)) {
    const Line line = line_printf("%s channel only: use the stereo Hopscope",
                                  flags & TRANSPORT_FIRST_COPY ? "Left" : "Right");
    text_draw_in(painter, (TextStyle){HINT_STYLE.size, COLOUR_WARNING, ALIGN_LEFT, false}, area,
                 line.text);
  } else {
    draw_device(painter, area, model);
  }
}

void status_line_draw(const Canvas* canvas, Rect area, const Model* model, const char* readout,
                      const char* hint) {
  const Painter* const painter = canvas->painter;
  paint_clip(painter, area);
  paint_rect(painter, area, COLOUR_PANEL);
  Rect rest = rect_inset(area, px(painter, MARGIN + 2), 0);
  cut_bottom(&rest, px(painter, 2));
  const double needed = *readout ? text_width(painter, READOUT_STYLE, readout)
                                 : text_width(painter, HINT_STYLE, hint ? hint : "");
  if (needed <= rest.width - px(painter, FIGURES_WIDTH) ||
      canvas->pointing.spot.id == SPOT_FIGURE) {
    draw_figures(canvas, &rest, model);
  }
  if (*readout) {
    text_draw_in(painter, READOUT_STYLE, rest, readout);
    cut_left(&rest, (int)needed + px(painter, 3 * MARGIN));
  }
  if (hint && (!*readout || text_width(painter, HINT_STYLE, hint) <= rest.width)) {
    text_draw_in(painter, HINT_STYLE, rest, hint);
  } else if (!*readout) {
    draw_state(painter, rest, model);
  }
  paint_unclip(painter);
}
