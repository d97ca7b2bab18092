#include "ui/dashboard/pointer.h"

static const double DOUBLE_CLICK_SECONDS = 0.4;

/// `gesture` runs from the last press to this one.
static GestureKind press(Pointer* pointer, PointerEvent event, Spot under, double scale,
                         const Gesture* gesture) {
  const double seconds = event.seconds - pointer->press.seconds;
  const bool twice = pointer->may_double && seconds >= 0 && seconds < DOUBLE_CLICK_SECONDS &&
                     under.id == pointer->spot.id && !gesture_has_travelled(gesture, scale);
  pointer->held = true;
  pointer->spot = under;
  pointer->press = event;
  pointer->may_double = !twice;
  return twice ? GESTURE_DOUBLE_CLICK : GESTURE_PRESS;
}

bool pointer_handle(Pointer* pointer, PointerEvent event, Spot under, double scale,
                    Gesture* gesture) {
  const bool was_held = pointer->held;
  *gesture = (Gesture){.spot = was_held ? pointer->spot : under,
                       .x = event.x,
                       .y = event.y,
                       .from_x = pointer->press.x,
                       .from_y = pointer->press.y,
                       .modified = was_held ? pointer->press.modified : event.modified};
  const int right_px = event.x - pointer->x;
  const int down_px = event.y - pointer->y;
  pointer->inside = event.action != POINTER_LEAVE;
  pointer->x = event.x;
  pointer->y = event.y;
  switch (event.action) {
  case POINTER_PRESS:
    gesture->kind = press(pointer, event, under, scale, gesture);
    gesture->from_x = event.x;
    gesture->from_y = event.y;
    return true;
  case POINTER_RELEASE:
    gesture->kind = GESTURE_RELEASE;
    pointer->held = false;
    return was_held;
  case POINTER_MOVE:
  case POINTER_LEAVE:
    gesture->kind = GESTURE_DRAG;
    gesture->right_px = right_px;
    gesture->down_px = down_px;
    return was_held;
  case POINTER_WHEEL_UP:
  case POINTER_WHEEL_DOWN:
    gesture->kind = GESTURE_WHEEL;
    gesture->notches = event.action == POINTER_WHEEL_UP ? 1 : -1;
    break;
  }
  return !was_held;
}
