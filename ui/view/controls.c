#include "ui/view/controls.h"

#include <stdio.h>

static const char* const AXES[] = {"Linear", "Log"};
static const char* const SWITCH[] = {"Off", "On"};
static const char* const SOURCES[] = {"Both", "Left", "Right", "Mid", "Side"};
static const char* const BACKENDS[] = {"Auto", "Vulkan", "CPU"};
static const char* const WINDOWS[TAPER_COUNT] = {
    "Hann", "Periodic Hann", "Hamming", "Blackman-Harris", "Flat top", "Rectangular"};

// clang-format off
static const Control CONTROLS[CONTROL_ROWS][CONTROL_COLUMNS] = {
  {{SETS_PORT, PORT_FFT_SIZE,           "FFT size",       1,         true,  "",        NULL},
   {SETS_VIEW, VIEW_LOG_FREQUENCY,      "Frequency",      1,         false, "",        AXES},
   {SETS_VIEW, VIEW_SECONDS,            "Time span",      1 / 4.0F,  true,  " s",      NULL},
   {SETS_VIEW, VIEW_FLOOR_DB,           "Floor",          5,         false, " dB",     NULL},
   {SETS_VIEW, VIEW_CEILING_DB,         "Ceiling",        2,         false, " dB",     NULL},
   {SETS_VIEW, VIEW_TILT_DB_PER_OCTAVE, "Tilt",           0.5F,      false, " dB/oct", NULL}},

  {{SETS_PORT, PORT_HOP,                "Hop",            1,         true,  "",        NULL},
   {SETS_PORT, PORT_TAPER,             "Window",         1,         false, "",        WINDOWS},
   {SETS_PORT, PORT_QUANT_BITS,         "SNR word",       1,         false, " bits",   NULL},
   {SETS_PORT, PORT_BACKEND,            "Back end",       1,         false, "",        BACKENDS},
   {SETS_PORT, PORT_SOURCE,             "Source",         1,         false, "",        SOURCES}},

  {{SETS_PORT, PORT_TRACK_PITCH,        "Track pitch",    1,         false, "",        SWITCH},
   {SETS_PORT, PORT_PITCH_MIN,          "Lowest pitch",   1 / 6.0F,  true,  " Hz",     NULL},
   {SETS_PORT, PORT_PITCH_MAX,          "Highest pitch",  1 / 6.0F,  true,  " Hz",     NULL},
   {SETS_PORT, PORT_GATE,               "Gate",           2,         false, " dB",     NULL},
   {SETS_PORT, PORT_TUNING,             "Tuning A4",      1,         false, " Hz",     NULL}},
};
// clang-format on

static bool sets_port(const Control* control, Port port) {
  return control->target == SETS_PORT && control->index == (int)port;
}

const Control* control_at(const Model* model, int row, int column) {
  const Control* const control = &CONTROLS[row][column];
  const bool absent = sets_port(control, PORT_SOURCE) && !model->stereo;
  return control->target == SETS_NOTHING || absent ? NULL : control;
}

const Range* control_range(const Control* control) {
  return control->target == SETS_PORT ? &PORTS[control->index].range
                                      : &VIEW_SETTINGS[control->index].range;
}

float control_value(const Control* control, const Model* model) {
  return (control->target == SETS_PORT ? model->ports : model->view)[control->index];
}

Label control_label(const Control* control, const Model* model) {
  const float value = control_value(control, model);
  Label label;
  if (control->choices) {
    snprintf(label.text, sizeof label.text, "%s", control->choices[(int)value]);
    return label;
  }
  if (sets_port(control, PORT_HOP)) {
    const unsigned used =
        ports_effective_hop((unsigned)model->ports[PORT_FFT_SIZE], (unsigned)value);
    if (used != (unsigned)value) {
      snprintf(label.text, sizeof label.text, "%u → %u", (unsigned)value, used);
      return label;
    }
  }
  const double precision = control->by_ratio && value >= 10 ? 1 : 10;
  return label_short(round(value * precision) / precision, control->unit);
}

float control_stepped(const Control* control, float value, int steps, bool fine) {
  const Range* const range = control_range(control);
  const double step = control->step * (fine && range->kind == RANGE_CONTINUOUS ? 0.1 : 1);
  const double stepped = control->by_ratio ? value * exp2(step * steps) : value + step * steps;
  return range_constrain(range, (float)clamped(stepped, range->minimum, range->maximum));
}

double control_steps_to(const Control* control, float value) {
  const double minimum = control_range(control)->minimum;
  return (control->by_ratio ? log2(value / minimum) : value - minimum) / control->step;
}
