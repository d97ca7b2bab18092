// The Meters tab: loudness and true peak with their graph, the stereo image, and bit depth.
#include "ui/draw/text.h"
#include "ui/tabs/meters/tiles.h"
#include "ui/tabs/tab.h"
#include "ui/widgets/buttons.h"
#include "ui/widgets/shared_controls.h"

enum { LEAST_TILE_HEIGHT = 60, MOST_TILE_HEIGHT = 84, CORRELATION_HEIGHT = 34 };

static const double STEREO_SHARE = 0.28;   // Of the width
static const double BANDS_SHARE = 0.34;    // Of the stereo column's height
static const double FIGURES_SECONDS = 0.1; // As often as EBU R 128 asks
static const double SCOPE_SECONDS = 0.03;

static void want(const TabContext* tab, bool shown, Subscription* wanted) {
  wanted->feeds |= shown && model_is_stereo(tab->model) ? FEED_CURVES | FEED_SCOPE : 0;
}

static bool is_sane(const LevelsMessage* levels) {
  const float figures[] = {levels->momentary_lufs, levels->short_lufs,   levels->integrated_lufs,
                           levels->range_lu,       levels->true_peak_db, levels->seconds};
  bool sane = levels->seconds >= 0;
  for (size_t i = 0; i < sizeof figures / sizeof *figures; ++i) {
    sane = sane && fabsf(figures[i]) < 1e9F;
  }
  return sane;
}

/// Levels come whichever tab is shown, so the graph goes on behind the others.
static void take_levels(MetersState* state, Model* model, const LevelsMessage* levels) {
  if (levels->seconds < state->levels.seconds) {
    loudness_log_clear(&state->log);
  }
  state->levels = *levels;
  state->has_levels = true;
  if (timeline_holds(&model->timeline, levels->position)) {
    state->end_seconds = fmax(state->end_seconds, model_seconds(model, levels->position));
    if (model->ports[PORT_LOUDNESS] != 0) {
      loudness_log_add(&state->log, state->end_seconds, levels);
    }
  }
  model->status_changed = true;
}

static void receive(const TabContext* tab, const Message* message) {
  MetersState* const state = tab->state;
  const DisplayMessage* const display = &message->display;
  if (message->type == MESSAGE_LEVELS && is_sane(&message->levels)) {
    take_levels(state, tab->model, &message->levels);
  } else if (message->type == MESSAGE_SCOPE) {
    scope_add(&state->scope, display->bytes);
  } else if (message->type == MESSAGE_CURVES && state->is_shown) {
    Curves curves;
    if (curves_read(display->bytes.data, display->bytes.size, &curves)) {
      stereo_bands_add(&state->bands, &curves, display->span / (double)display->sample_rate);
    }
  }
}

static void start_loudness(const TabContext* tab) {
  model_set_port(tab->model, PORT_LOUDNESS, 1);
}

static bool advance(const TabContext* tab, double elapsed_seconds) {
  (void)elapsed_seconds;
  MetersState* const state = tab->state;
  const Model* const model = tab->model;
  const bool heard = model->stillness == PAUSE_NONE && model->timeline.sample_rate > 0;
  state->is_shown = true;
  if (!model->frozen) {
    state->bits = heard ? model->ports[PORT_BITS] : 0;
    state->snr_db = heard ? model->ports[PORT_QUANT_SNR] : 0;
    state->correlation =
        heard && model->transport.peak_db > SILENCE_DB ? model->ports[PORT_CORRELATION] : NAN;
  }
  return false;
}

static void draw_toolbar(const Canvas* canvas, Rect row, const TabContext* tab) {
  const Button loudness = {
      "Loudness", "Measures loudness and true peak, even with the window closed", SPOT_LOUDNESS,
      .on = tab->model->ports[PORT_LOUDNESS] != 0, .colour = COLOUR_IN_TUNE};
  const Button restart = {"Restart", "Starts integrated loudness, range and true peak afresh",
                          .id = SPOT_RESTART};
  Line caveat;
  const bool warns = meters_caveat(tab->state, tab->model, &caveat);
  paint_rect(canvas->painter, row, COLOUR_PANEL);
  button_draw_left(canvas, &row, &loudness);
  button_draw_left(canvas, &row, &restart);
  cut_left(&row, px(canvas->painter, GAP));
  text_draw_in(
      canvas->painter,
      (TextStyle){TEXT_NORMAL, warns ? COLOUR_WARNING : COLOUR_TEXT_DIM, ALIGN_LEFT, false}, row,
      caveat.text);
}

static void draw_stereo(const Canvas* canvas, Rect column, MetersState* state, bool figures_due) {
  const Painter* const painter = canvas->painter;
  const Rect bands = cut_bottom(&column, (int)(column.height * BANDS_SHARE));
  cut_bottom(&column, px(painter, GAP));
  const Rect bar = cut_bottom(&column, px(painter, CORRELATION_HEIGHT));
  canvas_add_spot(canvas,
                  (Spot){column, SPOT_GONIOMETER, 0,
                         "Upright is mono, a cloud is wide, and lying flat cancels in mono"});
  canvas_add_spot(canvas, (Spot){bar, SPOT_CORRELATION, 0,
                                 "+1 is mono and 0 is wide. Below 0, sound is lost in mono"});
  canvas_add_spot(canvas, (Spot){bands, SPOT_BANDS, 0, "Bands that point down lose sound in mono"});
  if (canvas_is_due(canvas, &state->scope_pace, SCOPE_SECONDS)) {
    goniometer_draw(painter, column, &state->scope);
  }
  if (figures_due) {
    correlation_bar_draw(painter, bar, state->correlation);
    stereo_bands_draw(painter, bands, &state->bands);
  }
}

static void draw_graph(const Canvas* canvas, Rect area, const TabContext* tab) {
  MetersState* const state = tab->state;
  state->graph = loudness_graph_place(area, canvas->painter->scale, tab->model, state->end_seconds);
  const Rect plot = state->graph.plot;
  loudness_graph_draw(canvas->painter, &state->graph, tab->model, &state->log);
  if (canvas_add_spot(canvas,
                      (Spot){plot, SPOT_GRAPH, 0,
                             "Marks along the top are peaks over the limit. Wheel zooms"}) &&
      rect_holds(plot, canvas->pointing.x, plot.y)) {
    paint_rect(canvas->painter, (Rect){canvas->pointing.x, plot.y, 1, plot.height},
               COLOUR_HAIRLINE);
  }
}

static void draw(const TabContext* tab, const Canvas* canvas) {
  MetersState* const state = tab->state;
  const Painter* const painter = canvas->painter;
  const bool figures_due = canvas_is_due(canvas, &state->figures_pace, FIGURES_SECONDS);
  Rect rest = canvas->area;
  const Rect toolbar = toolbar_cut(painter, &rest);
  const int tile_height = pixel_within(rest.height / 6.0, px(painter, LEAST_TILE_HEIGHT),
                                       px(painter, MOST_TILE_HEIGHT));
  const Rect tiles = rect_inset(cut_top(&rest, tile_height), px(painter, MARGIN), 0);
  cut_top(&rest, px(painter, MARGIN));
  cut_right(&rest, px(painter, MARGIN));
  cut_bottom(&rest, px(painter, 2));
  if (model_is_stereo(tab->model)) {
    draw_stereo(canvas, cut_right(&rest, (int)(rest.width * STEREO_SHARE)), state, figures_due);
    cut_right(&rest, px(painter, MARGIN));
  }
  if (figures_due) {
    draw_toolbar(canvas, toolbar, tab);
    tiles_draw(canvas, tiles, state, tab->model);
    draw_graph(canvas, rest, tab);
  }
}

static void gesture(const TabContext* tab, const Gesture* gesture) {
  Model* const model = tab->model;
  const int id = gesture->spot.id;
  if (id == SPOT_LOUDNESS && gesture_is_click(gesture)) {
    model_set_port(model, PORT_LOUDNESS, 1 - model->ports[PORT_LOUDNESS]);
  } else if (id == SPOT_RESTART && gesture_is_click(gesture)) {
    MetersState* const state = tab->state;
    model_trigger(model, PORT_RESTART_METERS);
    loudness_log_clear(&state->log);
    state->has_levels = false; // A host that is stopped brings no new ones
  } else if (id == SPOT_GRAPH && gesture->kind == GESTURE_WHEEL) {
    model_set_view(model, VIEW_LOUDNESS_SECONDS,
                   (float)(model->view[VIEW_LOUDNESS_SECONDS] * gesture_zoom(gesture)));
  } else if (id == SPOT_GRAPH && gesture->kind == GESTURE_DOUBLE_CLICK) {
    model_reset_view(model, VIEW_LOUDNESS_SECONDS);
  }
}

static Line graph_readout(const MetersState* state, const Model* model, int x) {
  const LoudnessPoint point = loudness_graph_read(&state->graph, &state->log, x);
  return isnan(point.seconds)
             ? (Line){""}
             : line_printf("%s   momentary %s   short-term %s LUFS",
                           model_time_label_from(model, point.seconds, state->end_seconds).text,
                           meters_level_label(point.momentary_lufs).text,
                           meters_level_label(point.short_lufs).text);
}

static Line band_readout(const StereoBands* bands, int band) {
  const StereoReading reading = stereo_bands_read(bands, band);
  const Label hz = label_number(stereo_band_hz(band), 0, " Hz");
  return reading.sounds ? line_printf("%s   correlation %s   %s in mono", hz.text,
                                      label_signed(reading.correlation, 2, "").text,
                                      label_number(reading.mono_db, 1, " dB").text)
                        : line_printf("%s   silent", hz.text);
}

static Line readout(const TabContext* tab, const Pointing* at) {
  const MetersState* const state = tab->state;
  if (at->spot.id == SPOT_GRAPH) {
    return graph_readout(state, tab->model, at->x);
  }
  return at->spot.id == SPOT_BANDS
             ? band_readout(&state->bands, stereo_band_at(at->spot.box, at->x))
             : (Line){""};
}

static void leave(const TabContext* tab) {
  ((MetersState*)tab->state)->is_shown = false;
}

static Label span_label(const Model* model, float seconds) {
  (void)model;
  return label_clock_fixed(seconds, 0);
}

// clang-format off
static const Control TARGET = {
    SETS_VIEW, VIEW_TARGET_LUFS, "Target",
    "The loudness to aim for: −14 for most streaming, −16 for podcasts, −23 for broadcast",
    .unit = " LUFS"};

static const Control PEAK_LIMIT = {
    SETS_VIEW, VIEW_PEAK_LIMIT_DB, "Peak limit",
    "The true peak to stay under. −1 leaves room for lossy encoding", .step = 0.1F, .unit = " dBTP"};

static const Control GRAPH_SPAN = {
    SETS_VIEW, VIEW_LOUDNESS_SECONDS, "Time span", "How much time the graph shows",
    .by_ratio = true, .label = span_label};

static const Control SNR_WORD = {
    SETS_PORT, PORT_QUANT_BITS, "SNR word",
    "The bit depth that you mean to deliver, for the SNR", .unit = " bits"};
// clang-format on

const Tab METERS_TAB = {
    .name = "Meters",
    .hint = "Loudness, true peak, mono compatibility and bit depth",
    .state_bytes = sizeof(MetersState),
    .controls = (const Control* const[]){&TARGET, &PEAK_LIMIT, &GRAPH_SPAN, &SNR_WORD, NULL},
    .more_controls =
        (const Control* const[]){&CONTROL_SONG_TIME, &CONTROL_GATE, &CONTROL_BACKEND, NULL},
    .want = want,
    .receive = receive,
    .open = start_loudness,
    .advance = advance,
    .draw = draw,
    .gesture = gesture,
    .readout = readout,
    .leave = leave,
};
