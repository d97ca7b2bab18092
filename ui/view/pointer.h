// Turns clicks, drags and the wheel into changes of the scene and the plugin's ports.
#pragma once

#include "ui/model/exchange.h"
#include "ui/view/scene.h"
#include "ui/view/target.h"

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
  Target held; ///< What the button went down on, until it comes up
  float held_value;
  PointerEvent press; ///< The last one, unless it ended a double click
} Pointer;

void pointer_handle(Pointer* pointer, Scene* scene, const Exchange* exchange, PointerEvent event);

/// What to highlight: what is held, else what lies under the pointer.
Target pointer_target(const Pointer* pointer, const Scene* scene);
