#include "ui/widgets/control.h"

#include "ui/draw/text.h"

#include <stdio.h>

/// The part at each end of a control that steps it, in pixels of the design.
enum { ARROW_WIDTH = 22 };

// A drag crosses a control's range in about this many pixels, within these pixels for each step.
static const double DRAG_TRAVEL = 200;
static const double DRAG_FINEST = 3;
static const double DRAG_COARSEST = 28;

bool control_is_shown(const Control* control, const Model* model) {
  return (control->target != SETS_PORT || model_has_port(model, (Port)control->index)) &&
         (!control->applies || control->applies(model));
}

const Range* control_range(const Control* control) {
  return control->target == SETS_PORT ? &PORTS[control->index].range
                                      : &VIEW_SETTINGS[control->index].range;
}

float control_value(const Control* control, const Model* model) {
  return (control->target == SETS_PORT ? model->ports : model->view)[control->index];
}

Label control_label(const Control* control, const Model* model) {
  const Range* const range = control_range(control);
  const float value = control_value(control, model);
  if (control->label) {
    return control->label(model, value);
  }
  const char* const* const choices = control->choices || control->target != SETS_PORT
                                         ? control->choices
                                         : PORTS[control->index].choices;
  if (choices) {
    Label label;
    snprintf(label.text, sizeof label.text, "%s", choices[(int)(value - range->minimum)]);
    return label;
  }
  if (range->kind == RANGE_TOGGLE) {
    return value != 0 ? (Label){"On"} : (Label){"Off"};
  }
  const double precision = control->by_ratio && value >= 10 ? 1 : 10;
  return label_short(round(value * precision) / precision, control->unit ? control->unit : "");
}

/// -1 or 1 on an arrow, else 0.
static int arrow_at(Rect box, int x, double scale) {
  const int width = scaled(scale, ARROW_WIDTH);
  return (x >= rect_right(box) - width) - (x < box.x + width);
}

static void draw_arrow(const Painter* painter, Rect box, int direction, Colour colour) {
  const double size = 3 * painter->scale;
  const double x = direction < 0 ? box.x + 3 * size : rect_right(box) - 3 * size;
  const double y = rect_middle_y(box);
  cairo_move_to(painter->cr, x - direction * size / 2, y - size);
  cairo_line_to(painter->cr, x + direction * size / 2, y);
  cairo_line_to(painter->cr, x - direction * size / 2, y + size);
  cairo_set_line_width(painter->cr, 1.3 * painter->scale);
  paint_set_colour(painter, colour);
  cairo_stroke(painter->cr);
}

static void draw_texts(const Painter* painter, Rect box, const char* caption, Label value) {
  Rect inside = rect_inset(box, px(painter, 4), px(painter, 3));
  text_draw_in(painter, (TextStyle){TEXT_SMALL - 1, COLOUR_TEXT_DIM, ALIGN_CENTRE, false},
               cut_top(&inside, px(painter, 12)), caption);
  inside = rect_inset(inside, px(painter, 9), 0);
  TextStyle style = {TEXT_NORMAL, COLOUR_TEXT, ALIGN_CENTRE, false};
  while (style.size > TEXT_SMALL - 2 && text_width(painter, style, value.text) > inside.width) {
    --style.size;
  }
  text_draw_in(painter, style, inside, value.text);
}

void control_draw(const Canvas* canvas, Spot spot, const Control* control, const Model* model) {
  const Painter* const painter = canvas->painter;
  const Range* const range = control_range(control);
  const float value = control_value(control, model);
  spot.hint = control->hint;
  const bool lit = canvas_add_spot(canvas, spot);
  const int lit_arrow = lit ? arrow_at(spot.box, canvas->pointing.x, painter->scale) : 0;
  paint_rect(painter, spot.box, COLOUR_PANEL);
  paint_rounded(painter, spot.box, CORNER_RADIUS, lit ? COLOUR_HOVER : COLOUR_RAISED);
  for (int arrow = -1; arrow <= 1; arrow += 2) {
    const bool at_end = value == (arrow < 0 ? range->minimum : range->maximum);
    const Colour colour = arrow == lit_arrow ? COLOUR_PITCH : COLOUR_TEXT_DIM;
    draw_arrow(painter, spot.box, arrow, at_end ? COLOUR_SELECTED : colour);
  }
  draw_texts(painter, spot.box, control->caption, control_label(control, model));
}

static double step_of(const Control* control) {
  return control->step != 0 ? control->step : 1;
}

/// Fine steps are a tenth as large, where the range is continuous.
static float stepped(const Control* control, float value, int steps, bool fine) {
  const Range* const range = control_range(control);
  const double step = step_of(control) * (fine && range->kind == RANGE_CONTINUOUS ? 0.1 : 1);
  const double result = control->by_ratio ? value * exp2(step * steps) : value + step * steps;
  return (float)clamped(result, range->minimum, range->maximum);
}

/// Two quick clicks on an arrow are two steps, not a reset.
static float clicked(const Control* control, float value, const Gesture* gesture, double scale) {
  const Range* const range = control_range(control);
  const int arrow = arrow_at(gesture->spot.box, gesture->x, scale);
  if (gesture->kind == GESTURE_DOUBLE_CLICK && arrow == 0) {
    return range->fallback;
  }
  return range->kind == RANGE_TOGGLE ? 1 - value
                                     : stepped(control, value, arrow, gesture->modified);
}

static float dragged(const Control* control, float value, const Gesture* gesture, double scale) {
  const Range* const range = control_range(control);
  const double extent =
      control->by_ratio ? log2f(range->maximum / range->minimum) : range->maximum - range->minimum;
  const double step_px =
      scale * clamped(DRAG_TRAVEL * step_of(control) / extent, DRAG_FINEST, DRAG_COARSEST);
  const int right_and_up = gesture->x - gesture->from_x - (gesture->y - gesture->from_y);
  return stepped(control, value, (int)(right_and_up / step_px), gesture->modified);
}

static void set(const Control* control, Model* model, float value) {
  if (control->target == SETS_PORT) {
    model_set_port(model, (Port)control->index, value);
  } else {
    model_set_view(model, (ViewSetting)control->index, value);
  }
}

void control_gesture(const Control* control, Model* model, const Gesture* gesture, double scale,
                     float* held_value) {
  const float value = control_value(control, model);
  if (gesture_is_click(gesture)) {
    set(control, model, clicked(control, value, gesture, scale));
    *held_value = control_value(control, model);
  } else if (gesture->kind == GESTURE_DRAG) {
    set(control, model, dragged(control, *held_value, gesture, scale));
  } else if (gesture->kind == GESTURE_WHEEL) {
    set(control, model, stepped(control, value, gesture->notches, gesture->modified));
  }
  if (control->target == SETS_PORT) {
    const bool held = gesture_is_click(gesture) || gesture->kind == GESTURE_DRAG;
    model->ports_held[control->index] = held;
  }
}
