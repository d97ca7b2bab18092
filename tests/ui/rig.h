// A dashboard on an image, connected to the real plugin, with a clock that the test turns.
#pragma once

#include "tests/ui/feed.h"
#include "ui/view/dashboard.h"

typedef struct {
  Feed* feed;
  Dashboard* dashboard;
  Model* model;
  const Layout* layout;
  cairo_surface_t* image;
  double seconds;
  bool losing; ///< While set, the host loses every message on its way to the window

  LV2UI_Touch touch;
  int touches[PORT_COUNT]; ///< Gestures that began, less those that ended
} Rig;

/// At the default size and a scale of 1.
Rig* rig_new(unsigned channels, double sample_rate);
void rig_free(Rig* rig);

/// Closes the dashboard and opens another on the same plugin.
void rig_reopen(Rig* rig, double scale);
void rig_resize(Rig* rig, int width, int height);

/// One frame at 30 a second, without audio. False if nothing was drawn.
bool rig_update(Rig* rig);

/// Audio, with no frame. Returns how many messages came.
unsigned rig_run(Rig* rig, Tone tone, double seconds);

/// Audio, with a frame after each thirtieth of a second. Returns how many messages came.
unsigned rig_play(Rig* rig, Tone tone, double seconds);

void rig_set_view(Rig* rig, ViewSetting setting, float value);

/// Each sends pointer events and then draws a frame.
void rig_point(Rig* rig, PointerAction action, double x, double y);
void rig_click(Rig* rig, double x, double y);
void rig_drag(Rig* rig, double x, double y, int right_px, int down_px);
