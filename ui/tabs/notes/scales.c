#include "ui/tabs/notes/scales.h"

#include "plugin/protocol/notes.h"
#include "ui/draw/keyboard.h"

#include <stdio.h>

static const double LANE_OPACITY = 0.1;
static const double ROOT_OPACITY = 0.22;
static const double BLACK_LANE_OPACITY = 0.05; // More, as those lanes start darker

typedef struct {
  const char* name;
  char degrees[13]; ///< An x for each semitone from the root that it has
} Scale;

// A saved project holds an index, so a new scale goes last.
// clang-format off
static const Scale SCALES[SCALE_COUNT] = {
    {"None",             "............"},
    {"Major",            "x.x.xx.x.x.x"},
    {"Minor",            "x.xx.x.xx.x."},
    {"Harmonic minor",   "x.xx.x.xx..x"},
    {"Melodic minor",    "x.xx.x.x.x.x"},
    {"Dorian",           "x.xx.x.x.xx."},
    {"Mixolydian",       "x.x.xx.x.xx."},
    {"Major pentatonic", "x.x.x..x.x.."},
    {"Minor pentatonic", "x..x.x.x..x."},
    {"Blues",            "x..x.xxx..x."},
};
// clang-format on

static Label label_of(const char* text) {
  Label label;
  snprintf(label.text, sizeof label.text, "%s", text);
  return label;
}

static Label scale_label(const Model* model, float value) {
  (void)model;
  return label_of(SCALES[(int)value].name);
}

static Label root_label(const Model* model, float value) {
  (void)model;
  return label_of(note_letter((int)value));
}

static bool has_scale(const Model* model) {
  return model->view[VIEW_SCALE] > 0;
}

const Control CONTROL_SCALE = {SETS_VIEW, VIEW_SCALE, "Scale", "Shade the notes of a scale",
                               .label = scale_label};
const Control CONTROL_SCALE_ROOT = {
    SETS_VIEW,           VIEW_SCALE_ROOT,     "Root", "The scale's first note",
    .label = root_label, .applies = has_scale};

void scale_draw(const Painter* painter, Rect area, const Plot* plot, const Model* model) {
  const Scale* const scale = &SCALES[(int)model->view[VIEW_SCALE]];
  const int highest = (int)ceil(note_of_hz(plot->frequency.high, plot->tuning_hz));
  for (int note = (int)note_of_hz(plot->frequency.low, plot->tuning_hz); note <= highest; ++note) {
    const int degree = ((note - (int)model->view[VIEW_SCALE_ROOT]) % 12 + 12) % 12;
    if (scale->degrees[degree] == 'x') {
      paint_rect(painter,
                 keyboard_lane(area, &plot->frequency, plot->tuning_hz, note - 0.5, note + 0.5),
                 faded(COLOUR_IN_TUNE, (degree ? LANE_OPACITY : ROOT_OPACITY) +
                                           (note_is_black(note) ? BLACK_LANE_OPACITY : 0)));
    }
  }
}
