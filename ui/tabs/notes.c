// The Notes tab: a piano roll that follows the singer, with the pitch line and its vibrato.
#include "plugin/protocol/notes.h"
#include "ui/tabs/notes/vibrato.h"
#include "ui/tabs/tab.h"
#include "ui/widgets/badge.h"
#include "ui/widgets/chart.h"
#include "ui/widgets/shared_controls.h"
#include "ui/widgets/tuner_panel.h"

static const double LOWEST_ROLL_NOTE = 12;
static const double HIGHEST_ROLL_NOTE = 120;

// The roll stays still until the note is this share of its height from the middle, and then brings
// it back to the second share, so that it moves once for a phrase and not for each note.
static const double ROLL_EDGE = 0.38;
static const double ROLL_REST = 0.22;
static const double ROLL_EASE_SECONDS = 0.12;

typedef struct {
  Chart chart;
  Pace tuner_pace;
  double roll_note; ///< At the middle of the roll
  double roll_goal; ///< Where that is heading; 0 until a note was heard
} NotesState;

static Plot plot_of(const TabContext* tab) {
  const NotesState* const state = tab->state;
  const double half = tab->model->view[VIEW_ROLL_SEMITONES] / 2;
  const double tuning_hz = tab->model->ports[PORT_TUNING];
  const Axis frequency = {.low = hz_of_note(state->roll_note - half, tuning_hz),
                          .high = hz_of_note(state->roll_note + half, tuning_hz),
                          .logarithmic = true};
  return chart_plot(&state->chart, tab->model, frequency, VIEW_MODE_PITCH);
}

static void want(const TabContext* tab, bool shown, Subscription* wanted) {
  (void)tab;
  wanted->feeds |= shown ? FEED_COLUMNS | FEED_PITCH : 0;
}

static bool follow_singer(NotesState* state, const Model* model, double elapsed_seconds) {
  const TunerReading tuner = model_tuner(model);
  if (tuner.state == TUNER_SOUNDING && tuner.settled && (!model->frozen || state->roll_goal == 0)) {
    const double height = model->view[VIEW_ROLL_SEMITONES];
    const double offset = tuner.note + tuner.cents / 100 - state->roll_goal;
    if (fabs(offset) > ROLL_EDGE * height) {
      const bool far_away = fabs(offset) > height;
      state->roll_goal += far_away ? offset : offset - copysign(ROLL_REST * height, offset);
    }
  }
  const double before = state->roll_note;
  const double goal = state->roll_goal > 0 ? state->roll_goal : 60;
  const double left = (goal - before) * exp(-elapsed_seconds / ROLL_EASE_SECONDS);
  state->roll_note = before > 0 && fabs(left) > 0.03 ? goal - left : goal;
  return state->roll_note != before;
}

/// Pitch runs ahead of long frames, and the roll need not wait for them.
static bool advance(const TabContext* tab, double elapsed_seconds) {
  Model* const model = tab->model;
  const bool scrolled = chart_advance(model, model->timeline.newest_seconds, 0, elapsed_seconds);
  return follow_singer(tab->state, model, elapsed_seconds) || scrolled;
}

static void draw_vibrato(const Painter* painter, Rect area, const Plot* plot) {
  const Vibrato vibrato = vibrato_measure(&plot->pitches, plot->time.high);
  const Line line = line_printf("Vibrato  %s  ±%s", label_number(vibrato.rate_hz, 1, " Hz").text,
                                label_number(vibrato.extent_cents, 0, " ¢").text);
  const bool found = vibrato.rate_hz > 0;
  badge_draw(painter, area, area.x, area.y, found ? line.text : "No vibrato",
             found ? COLOUR_PITCH : COLOUR_TEXT_DIM);
}

static void draw(const TabContext* tab, const Canvas* canvas) {
  NotesState* const state = tab->state;
  const Painter* const painter = canvas->painter;
  Rect rest = canvas->area;
  tuner_strip_draw(canvas, tuner_strip_cut(tab->model, &rest, painter->scale), tab->model,
                   &state->tuner_pace);
  cut_right(&rest, px(painter, MARGIN));
  chart_place(&state->chart, rest, painter->scale);
  const Plot plot = plot_of(tab);
  chart_draw(&state->chart, canvas, tab->model, &plot);
  if (plot.pitches.count > 0) {
    draw_vibrato(painter, state->chart.plot, &plot);
  }
  chart_draw_crosshair(&state->chart, canvas);
}

static void move_roll(NotesState* state, double semitones) {
  state->roll_note = clamped(state->roll_note + semitones, LOWEST_ROLL_NOTE, HIGHEST_ROLL_NOTE);
  state->roll_goal = state->roll_note;
}

static void gesture(const TabContext* tab, const Gesture* gesture) {
  NotesState* const state = tab->state;
  Model* const model = tab->model;
  const Rect area = state->chart.plot;
  const double height = model->view[VIEW_ROLL_SEMITONES];
  tuner_strip_gesture(model, gesture);
  if (!chart_gesture(&state->chart, model, gesture)) {
    return;
  }
  if (gesture->kind == GESTURE_WHEEL) {
    model_set_view(model, VIEW_ROLL_SEMITONES, (float)(height * gesture_zoom(gesture)));
    move_roll(state, (height - model->view[VIEW_ROLL_SEMITONES]) *
                         (0.5 - (gesture->y - area.y + 0.5) / area.height));
  } else if (gesture->kind == GESTURE_DRAG && gesture->down_px != 0) {
    move_roll(state, height * gesture->down_px / area.height);
  } else if (gesture->kind == GESTURE_DOUBLE_CLICK) {
    model_reset_view(model, VIEW_ROLL_SEMITONES);
  }
}

static Line readout(const TabContext* tab, const Pointing* at) {
  const Plot plot = plot_of(tab);
  return at->spot.id == SPOT_PLOT
             ? chart_readout(&((NotesState*)tab->state)->chart, tab->model, &plot, at->x, at->y)
             : (Line){""};
}

static void leave(const TabContext* tab) {
  chart_leave(&((NotesState*)tab->state)->chart);
}

const Tab NOTES_TAB = {
    .name = "Notes",
    .hint = "What was sung or played, on a piano roll",
    .state_bytes = sizeof(NotesState),
    .controls = (const Control* const[]){&CONTROL_TRACK_PITCH, &CONTROL_TIME_SPAN, &CONTROL_TUNING,
                                         &CONTROL_SONG_TIME, NULL},
    .more_controls = (const Control* const[]){&CONTROL_PITCH_MIN, &CONTROL_PITCH_MAX, &CONTROL_GATE,
                                              &CONTROL_SOURCE, NULL},
    .want = want,
    .advance = advance,
    .draw = draw,
    .gesture = gesture,
    .readout = readout,
    .leave = leave,
};
