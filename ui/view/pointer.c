#include "ui/view/pointer.h"

#include "ui/view/navigation.h"

#include <stdlib.h>

enum { DOUBLE_CLICK_DISTANCE = 4 };

static const double DOUBLE_CLICK_SECONDS = 0.4;
static const double ZOOM_PER_NOTCH = 1.189207115; // Four notches double or halve

// A drag crosses a control's range in about this many pixels, within these pixels for each step.
static const double DRAG_TRAVEL = 200;
static const double DRAG_FINEST = 3;
static const double DRAG_COARSEST = 28;

static void touch_control(const Exchange* exchange, const Control* control, bool grabbed) {
  if (control->target == SETS_PORT) {
    exchange_touch(exchange, (Port)control->index, grabbed);
  }
}

static void set_control(Scene* scene, const Exchange* exchange, const Control* control,
                        float value) {
  if (control->target == SETS_PORT) {
    exchange_set_port(exchange, scene->model, (Port)control->index, value);
  } else {
    model_set_view(scene->model, (ViewSetting)control->index, value);
  }
}

static void step_control(Scene* scene, const Exchange* exchange, const Control* control, int steps,
                         bool fine) {
  const float value = control_value(control, scene->model);
  set_control(scene, exchange, control, control_stepped(control, value, steps, fine));
}

static void toggle_view(Model* model, ViewSetting setting) {
  model_set_view(model, setting, 1 - model->view[setting]);
}

static void press_button(Model* model, int button) {
  if (button == BUTTON_FREEZE) {
    model_set_frozen(model, !model->frozen);
  } else if (button == BUTTON_SETTINGS) {
    toggle_view(model, VIEW_ALL_CONTROLS);
  } else {
    model_set_view(model, VIEW_MODE, (float)button);
  }
}

/// Two quick clicks on an arrow are two steps, not a reset.
static void press_control(Scene* scene, const Exchange* exchange, Target target, bool twice,
                          bool fine) {
  const Range* const range = control_range(target.control);
  touch_control(exchange, target.control, true);
  if (twice && target.arrow == 0) {
    set_control(scene, exchange, target.control, range->fallback);
  } else if (range->kind == RANGE_TOGGLE) {
    set_control(scene, exchange, target.control, 1 - control_value(target.control, scene->model));
  } else {
    step_control(scene, exchange, target.control, target.arrow, fine);
  }
}

static void reset_zoom(Scene* scene, TargetKind kind) {
  if (kind == TARGET_PLOT || kind == TARGET_FREQUENCY || kind == TARGET_SPECTRUM) {
    navigate_reset_frequency(scene);
  }
  if (kind == TARGET_PLOT || kind == TARGET_TIME) {
    navigate_reset_time(scene);
  }
  if (kind == TARGET_LEVELS) {
    navigate_reset_levels(scene);
  }
}

static void release(Pointer* pointer, const Exchange* exchange) {
  if (pointer->held.kind == TARGET_CONTROL) {
    touch_control(exchange, pointer->held.control, false);
  }
  pointer->held = (Target){.kind = TARGET_NOTHING};
}

static bool is_double_click(const PointerEvent* first, PointerEvent second, double scale) {
  const double seconds = second.seconds - first->seconds;
  return first->action == POINTER_PRESS && seconds >= 0 && seconds < DOUBLE_CLICK_SECONDS &&
         abs(second.x - first->x) + abs(second.y - first->y) <= DOUBLE_CLICK_DISTANCE * scale;
}

static void press(Pointer* pointer, Scene* scene, const Exchange* exchange, PointerEvent event) {
  const Target target = target_at(&scene->layout, scene->model, event.x, event.y);
  const bool twice = is_double_click(&pointer->press, event, scene->layout.scale);
  release(pointer, exchange);
  pointer->held = target;
  pointer->press = event;
  pointer->press.action = twice ? POINTER_RELEASE : POINTER_PRESS;
  if (target.kind == TARGET_BUTTON) {
    press_button(scene->model, target.button);
  } else if (target.kind == TARGET_CONTROL) {
    press_control(scene, exchange, target, twice, event.modified);
    pointer->held_value = control_value(target.control, scene->model);
  } else if (target.kind == TARGET_TUNER) {
    toggle_view(scene->model, VIEW_LARGE_TUNER);
  } else if (twice) {
    reset_zoom(scene, target.kind);
  } else if (target.kind == TARGET_SPECTRUM) {
    spectrum_meter_reset(&scene->model->meter);
  }
}

static void drag_control(const Pointer* pointer, Scene* scene, const Exchange* exchange,
                         PointerEvent event) {
  const Control* const control = pointer->held.control;
  const double all_steps = control_steps_to(control, control_range(control)->maximum);
  const double step_px =
      scene->layout.scale * clamped(DRAG_TRAVEL / all_steps, DRAG_FINEST, DRAG_COARSEST);
  const int right_and_up = event.x - pointer->press.x - (event.y - pointer->press.y);
  set_control(scene, exchange, control,
              control_stepped(control, pointer->held_value, (int)(right_and_up / step_px),
                              pointer->press.modified));
}

static void drag(const Pointer* pointer, Scene* scene, const Exchange* exchange,
                 PointerEvent event) {
  const TargetKind kind = pointer->held.kind;
  const int right_px = event.x - pointer->x;
  if (kind == TARGET_CONTROL) {
    drag_control(pointer, scene, exchange, event);
  } else if (kind == TARGET_LEVELS) {
    navigate_pan_levels(scene, right_px);
  } else if (kind == TARGET_TIME &&
             event.x - pointer->press.x > DOUBLE_CLICK_DISTANCE * scene->layout.scale) {
    model_set_frozen(scene->model, true); // Reaching for the past stops the scrolling
  }
  if (kind == TARGET_PLOT || kind == TARGET_FREQUENCY || kind == TARGET_SPECTRUM) {
    navigate_pan_frequency(scene, event.y - pointer->y);
  }
  if (kind == TARGET_PLOT || kind == TARGET_TIME) {
    navigate_pan_time(scene, right_px);
  }
}

static void turn_wheel(Scene* scene, const Exchange* exchange, PointerEvent event) {
  const Target target = target_at(&scene->layout, scene->model, event.x, event.y);
  const int notches = event.action == POINTER_WHEEL_UP ? 1 : -1;
  const double factor = pow(ZOOM_PER_NOTCH, -notches);
  if (target.kind == TARGET_CONTROL) {
    touch_control(exchange, target.control, true);
    step_control(scene, exchange, target.control, notches, event.modified);
    touch_control(exchange, target.control, false);
  } else if (target.kind == TARGET_LEVELS) {
    navigate_zoom_levels(scene, sqrt(factor));
  } else if (target.kind == TARGET_TIME || (target.kind == TARGET_PLOT && event.modified)) {
    navigate_zoom_time(scene, factor, event.x - scene->layout.plot.x);
  } else if (target.kind == TARGET_PLOT || target.kind == TARGET_FREQUENCY ||
             target.kind == TARGET_SPECTRUM) {
    navigate_zoom_frequency(scene, factor, event.y - scene->layout.plot.y);
  }
}

void pointer_handle(Pointer* pointer, Scene* scene, const Exchange* exchange, PointerEvent event) {
  if (event.action == POINTER_PRESS) {
    press(pointer, scene, exchange, event);
  } else if (event.action == POINTER_RELEASE) {
    release(pointer, exchange);
  } else if (event.action == POINTER_MOVE || event.action == POINTER_LEAVE) {
    drag(pointer, scene, exchange, event);
  } else if (pointer->held.kind == TARGET_NOTHING) {
    turn_wheel(scene, exchange, event);
  }
  pointer->inside = event.action != POINTER_LEAVE;
  pointer->x = event.x;
  pointer->y = event.y;
}

Target pointer_target(const Pointer* pointer, const Scene* scene) {
  return pointer->held.kind != TARGET_NOTHING || !pointer->inside
             ? pointer->held
             : target_at(&scene->layout, scene->model, pointer->x, pointer->y);
}
