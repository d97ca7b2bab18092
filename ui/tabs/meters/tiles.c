#include "ui/tabs/meters/tiles.h"

#include "ui/draw/text.h"

#include <stdio.h>

static const Label NOTHING = {"–"};

static const float ON_TARGET_LU = 1;           // The tolerance of EBU R 128 for a live programme
static const float SETTLED_RANGE_SECONDS = 60; // EBU Tech 3342 calls a range unstable before this

// clang-format off
static const MeterTile BLANKS[TILE_COUNT] = {
  [TILE_INTEGRATED] = {"Integrated", "The loudness of everything since the restart, as streaming services measure it",
                       COLOUR_INTEGRATED, .remark = {"LUFS"}},
  [TILE_SHORT_TERM] = {"Short-term", "The loudness of the last 3 s",
                       COLOUR_SHORT_TERM, .remark = {"LUFS"}},
  [TILE_MOMENTARY]  = {"Momentary", "The loudness of the last 0.4 s",
                       COLOUR_MOMENTARY, .remark = {"LUFS"}},
  [TILE_RANGE]      = {"Range", "How far the loud parts lie above the quiet ones. It takes a minute to settle",
                       .remark = {"LU"}},
  [TILE_TRUE_PEAK]  = {"True peak", "The highest point of the wave since the restart, between samples too",
                       COLOUR_WARNING, .remark = {"dBTP"}},
  [TILE_BITS]       = {"Bit depth", "How many bits the samples really use, whatever their file has room for",
                       .remark = {"bits"}},
  [TILE_SNR]        = {"SNR", "How far under the sound the noise of rounding it to the SNR word would lie",
                       .remark = {""}},
};
// clang-format on

Label meters_level_label(float level) {
  return level > SILENCE_DB ? label_number(level, 1, "") : NOTHING;
}

/// By the figures as they are shown, so that the words never contradict them.
static double excess(float level, float limit) {
  return (round(10.0 * level) - round(10.0 * limit)) / 10;
}

static void fill_integrated(MeterTile* tile, float lufs, float target_lufs) {
  const double over_lu = excess(lufs, target_lufs);
  tile->value = meters_level_label(lufs);
  if (lufs > SILENCE_DB) {
    snprintf(tile->remark.text, sizeof tile->remark.text, "%.16s %s",
             over_lu == 0 ? "on" : label_number(fabs(over_lu), 1, " LU").text,
             over_lu > 0   ? "over"
             : over_lu < 0 ? "under"
                           : "target");
    tile->colour = fabs(over_lu) <= ON_TARGET_LU ? COLOUR_IN_TUNE
                   : over_lu > 0                 ? COLOUR_WARNING
                                                 : COLOUR_TEXT;
  }
}

static void fill_true_peak(MeterTile* tile, float peak_db, float limit_db) {
  const double over_db = excess(peak_db, limit_db);
  tile->value = peak_db > SILENCE_DB ? label_signed(peak_db, 1, "") : NOTHING;
  if (over_db > 0) {
    snprintf(tile->remark.text, sizeof tile->remark.text, "dBTP, %.16s over",
             label_number(over_db, 1, "").text);
    tile->colour = COLOUR_WARNING;
  }
}

static void fill_range(MeterTile* tile, const LevelsMessage* levels) {
  if (levels->integrated_lufs > SILENCE_DB) {
    tile->value = label_number(levels->range_lu, 1, "");
    tile->remark = levels->seconds < SETTLED_RANGE_SECONDS ? (Label){"LU, settling"} : tile->remark;
  }
}

static Label bits_label(float bits) {
  return bits <= 0              ? NOTHING
         : bits >= NO_GRID_BITS ? (Label){"> 24"}
                                : label_short(roundf(10 * bits) / 10, "");
}

static Label snr_label(float snr_db) {
  return snr_db == 0              ? NOTHING
         : snr_db >= EXACT_SNR_DB ? (Label){"exact"}
                                  : label_number(snr_db, 1, "");
}

static LevelsMessage measured_levels(const MetersState* state, const Model* model) {
  const LevelsMessage none = {.momentary_lufs = SILENCE_DB,
                              .short_lufs = SILENCE_DB,
                              .integrated_lufs = SILENCE_DB,
                              .true_peak_db = SILENCE_DB};
  LevelsMessage levels = state->has_levels ? state->levels : none;
  if (!model->frozen && model->stillness != PAUSE_NONE) {
    levels.momentary_lufs = levels.short_lufs = SILENCE_DB;
  }
  return levels;
}

MeterTile meters_tile(const MetersState* state, const Model* model, TileId id) {
  const LevelsMessage levels = measured_levels(state, model);
  MeterTile tile = BLANKS[id];
  tile.value = NOTHING;
  tile.colour = COLOUR_TEXT;
  switch (id) {
  case TILE_INTEGRATED:
    fill_integrated(&tile, levels.integrated_lufs, model->view[VIEW_TARGET_LUFS]);
    break;
  case TILE_SHORT_TERM:
  case TILE_MOMENTARY:
    tile.value =
        meters_level_label(id == TILE_SHORT_TERM ? levels.short_lufs : levels.momentary_lufs);
    break;
  case TILE_RANGE:
    fill_range(&tile, &levels);
    break;
  case TILE_TRUE_PEAK:
    fill_true_peak(&tile, levels.true_peak_db, model->view[VIEW_PEAK_LIMIT_DB]);
    break;
  case TILE_BITS:
    tile.value = bits_label(state->bits);
    break;
  case TILE_SNR:
    tile.value = snr_label(state->snr_db);
    snprintf(tile.remark.text, sizeof tile.remark.text, "dB at %d bits",
             (int)model->ports[PORT_QUANT_BITS]);
    break;
  case TILE_COUNT:
    break;
  }
  return tile;
}

bool meters_caveat(const MetersState* state, const Model* model, Line* line) {
  const LevelsMessage levels = measured_levels(state, model);
  const char* const channels = model_is_stereo(model) ? "" : " as one channel: 3 LU under two";
  if (model->ports[PORT_LOUDNESS] == 0) {
    *line = line_printf("Loudness is off");
  } else if (levels.skipped) {
    *line = line_printf("Incomplete: some audio was missed. Restart, and play it again");
  } else {
    *line = line_printf("Measured for %s%s", label_clock_fixed(floorf(levels.seconds), 0).text,
                        channels);
  }
  return model->ports[PORT_LOUDNESS] != 0 && levels.skipped;
}

static void draw_tile(const Painter* painter, Rect box, const MeterTile* tile) {
  paint_rounded(painter, box, CORNER_RADIUS, COLOUR_RAISED);
  if (tile->key) {
    paint_rect(painter,
               (Rect){box.x + px(painter, CORNER_RADIUS), rect_bottom(box) - px(painter, 2),
                      box.width - 2 * px(painter, CORNER_RADIUS), px(painter, 2)},
               tile->key);
  }
  const TextStyle small = {TEXT_SMALL, COLOUR_TEXT_DIM, ALIGN_CENTRE, false};
  Rect inside = rect_inset(box, px(painter, 2), px(painter, 4));
  text_draw_in(painter, small, cut_top(&inside, px(painter, 14)), tile->caption);
  text_draw_in(painter, small, cut_bottom(&inside, px(painter, 16)), tile->remark.text);
  const double size = fmin(inside.height * 0.8, inside.width / 3.9) / painter->scale;
  text_draw_in(painter, (TextStyle){size, tile->colour, ALIGN_CENTRE, true}, inside,
               tile->value.text);
}

void tiles_draw(const Canvas* canvas, Rect row, const MetersState* state, const Model* model) {
  const int gap = px(canvas->painter, GAP);
  paint_rect(canvas->painter, row, COLOUR_PANEL);
  row.width += gap;
  for (TileId id = 0; id < TILE_COUNT; ++id) {
    const MeterTile tile = meters_tile(state, model, id);
    Rect box = cut_left(&row, row.width / (int)(TILE_COUNT - id));
    box.width -= gap;
    canvas_add_spot(canvas, (Spot){box, SPOT_TILE, (int)id, tile.hint});
    draw_tile(canvas->painter, box, &tile);
  }
}
