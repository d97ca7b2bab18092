// The whole window without a window system: host events and the pointer go in, an image comes out.
#pragma once

#include "ui/view/pointer.h"
#include "ui/view/scroller.h"

/// Of a part that is drawn less often than it changes.
typedef struct {
  bool stale;
  double drawn_seconds;
} Pace;

typedef struct {
  Scene scene;
  Exchange exchange;
  Pointer pointer;
  Scroller scroller;
  double scale;
  double updated_seconds;

  // What the image shows, so that only what differs is drawn.
  bool blank;
  bool pointer_moved;
  Target hovered;
  Axis age;
  int lit_note;
  Pace meters, status;
} Dashboard;

/// `scale` is device pixels for each pixel of the design. NULL if out of memory.
Dashboard* dashboard_new(const HostLink* host, bool stereo, double scale);
void dashboard_free(Dashboard* dashboard);

/// As an LV2 UI's port_event(). It only stores, so any backlog costs one repaint.
void dashboard_port_event(Dashboard* dashboard, uint32_t port, uint32_t size, uint32_t format,
                          const void* buffer);

void dashboard_pointer(Dashboard* dashboard, PointerEvent event);

/// The next update draws everything: for a new image.
void dashboard_invalidate(Dashboard* dashboard);

/// Talks to the plugin, moves on to `now_seconds` of any steady clock, and brings `image` up to
/// date. That is CAIRO_FORMAT_RGB24 and at least SMALLEST_WIDTH by SMALLEST_HEIGHT. False if
/// there was nothing to draw.
bool dashboard_update(Dashboard* dashboard, cairo_surface_t* image, double now_seconds);
