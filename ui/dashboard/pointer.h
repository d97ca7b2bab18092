// Turns what the pointer does into gestures on spots.
#pragma once

#include "ui/widgets/canvas.h"

typedef enum {
  POINTER_MOVE,
  POINTER_LEAVE,
  POINTER_PRESS,
  POINTER_RELEASE,
  POINTER_WHEEL_UP,
  POINTER_WHEEL_DOWN,
} PointerAction;

typedef struct {
  PointerAction action;
  int x, y;
  bool modified;  ///< Shift or Control is down
  double seconds; ///< By any steady clock
} PointerEvent;

/// All zeros is a pointer outside the window.
typedef struct {
  bool inside;
  int x, y;
  bool held;
  Spot spot;          ///< What the button last went down on
  PointerEvent press; ///< The last one
  bool may_double;    ///< That was not itself the second of two
} Pointer;

/// `under` is the spot at the event. False if it makes no gesture.
bool pointer_handle(Pointer* pointer, PointerEvent event, Spot under, double scale,
                    Gesture* gesture);
