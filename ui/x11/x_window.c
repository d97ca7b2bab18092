#include "ui/x11/x_window.h"

#include "ui/x11/connection.h"
#include "ui/x11/frame_buffer.h"

#include <X11/Xutil.h>

#include <stdlib.h>
#include <string.h>

enum { LARGEST_SIDE = 8192 };

static const double SMALLEST_SCALE = 0.5;
static const double LARGEST_SCALE = 4;

struct XWindow {
  Display* display;
  Window id;
  Atom delete_request;
  double scale;
  int width, height;
  FrameBuffer* buffer; ///< NULL until it is needed at the present size
  bool exposed, closed, destroyed;
};

static void set_hints(XWindow* window, const char* title) {
  Display* const display = window->display;
  XSizeHints sizes = {.flags = PSize | PMinSize | PBaseSize,
                      .width = window->width,
                      .height = window->height,
                      .base_width = window->width,
                      .base_height = window->height,
                      .min_width = (int)fmin(MIN_WIDTH * window->scale, window->width),
                      .min_height = (int)fmin(MIN_HEIGHT * window->scale, window->height)};
  XSetWMNormalHints(display, window->id, &sizes);
  XSetClassHint(display, window->id, &(XClassHint){"hopscope", "Hopscope"});
  XStoreName(display, window->id, title);
  XChangeProperty(display, window->id, XInternAtom(display, "_NET_WM_NAME", False),
                  XInternAtom(display, "UTF8_STRING", False), 8, PropModeReplace,
                  (const unsigned char*)title, (int)strlen(title));
  window->delete_request = XInternAtom(display, "WM_DELETE_WINDOW", False);
  XSetWMProtocols(display, window->id, &window->delete_request, 1);
}

/// Naming visual, colour map and border lets the parent have any visual of its own.
static Window create_window(const XWindow* window, Window parent) {
  Display* const display = window->display;
  const int screen = DefaultScreen(display);
  XSetWindowAttributes attributes = {.background_pixel = BlackPixel(display, screen),
                                     .bit_gravity = NorthWestGravity,
                                     .colormap = DefaultColormap(display, screen),
                                     .event_mask = ExposureMask | StructureNotifyMask |
                                                   ButtonPressMask | ButtonReleaseMask |
                                                   PointerMotionMask | LeaveWindowMask};
  return XCreateWindow(display, parent ? parent : RootWindow(display, screen), 0, 0,
                       (unsigned)window->width, (unsigned)window->height, 0,
                       DefaultDepth(display, screen), InputOutput, DefaultVisual(display, screen),
                       CWBackPixel | CWBorderPixel | CWBitGravity | CWColormap | CWEventMask,
                       &attributes);
}

XWindow* x_window_open(uintptr_t parent, double scale, const char* title) {
  XWindow* const window = calloc(1, sizeof *window);
  Display* const display = window ? connection_open() : NULL;
  if (!display) {
    free(window);
    return NULL;
  }
  const int screen = DefaultScreen(display);
  window->display = display;
  window->scale =
      clamped(scale > 0 ? scale : connection_scale(display), SMALLEST_SCALE, LARGEST_SCALE);
  window->width = (int)fmin(DEFAULT_WIDTH * window->scale, 0.95 * DisplayWidth(display, screen));
  window->height = (int)fmin(DEFAULT_HEIGHT * window->scale, 0.9 * DisplayHeight(display, screen));
  window->id = create_window(window, parent);
  set_hints(window, title);
  x_window_set_visible(window, parent != 0);
  return window;
}

void x_window_close(XWindow* window) {
  if (window) {
    frame_buffer_free(window->buffer);
    XDestroyWindow(window->display, window->id);
    XCloseDisplay(window->display);
    free(window);
  }
}

uintptr_t x_window_id(const XWindow* window) {
  return window->id;
}

double x_window_scale(const XWindow* window) {
  return window->scale;
}

void x_window_set_visible(XWindow* window, bool visible) {
  if (visible) {
    XMapRaised(window->display, window->id);
    window->closed = false;
  } else {
    XUnmapWindow(window->display, window->id);
  }
  XSync(window->display, False); // The host goes on with the window over its own connection
}

static void resize(XWindow* window, int width, int height) {
  if (width != window->width || height != window->height) {
    window->width = width;
    window->height = height;
    frame_buffer_free(window->buffer);
    window->buffer = NULL;
  }
}

static void send_button(Dashboard* dashboard, const XButtonEvent* event) {
  PointerEvent pointer = {event->type == ButtonPress ? POINTER_PRESS : POINTER_RELEASE, event->x,
                          event->y, (event->state & (ShiftMask | ControlMask)) != 0,
                          (double)event->time / 1000};
  const bool wheel = event->button == Button4 || event->button == Button5;
  if (wheel && event->type == ButtonPress) {
    pointer.action = event->button == Button4 ? POINTER_WHEEL_UP : POINTER_WHEEL_DOWN;
  } else if (event->button != Button1) {
    return;
  }
  dashboard_pointer(dashboard, pointer);
}

static void handle_event(XWindow* window, Dashboard* dashboard, const XEvent* event) {
  switch (event->type) {
  case Expose:
    window->exposed = true;
    break;
  case ConfigureNotify:
    resize(window, event->xconfigure.width, event->xconfigure.height);
    break;
  case DestroyNotify:
    window->destroyed = true;
    break;
  case ClientMessage:
    window->closed = window->closed || (Atom)event->xclient.data.l[0] == window->delete_request;
    break;
  case MotionNotify:
    dashboard_pointer(dashboard,
                      (PointerEvent){POINTER_MOVE, event->xmotion.x, event->xmotion.y, 0, 0});
    break;
  case LeaveNotify:
    dashboard_pointer(dashboard,
                      (PointerEvent){POINTER_LEAVE, event->xcrossing.x, event->xcrossing.y, 0, 0});
    break;
  case ButtonPress:
  case ButtonRelease:
    send_button(dashboard, &event->xbutton);
    break;
  default:
    break;
  }
}

bool x_window_update(XWindow* window, Dashboard* dashboard, double now_seconds) {
  // Once the server has answered, it has finished with the last frame. This also keeps frames
  // from piling up on a slow link.
  XSync(window->display, False);
  while (XPending(window->display) > 0) {
    XEvent event;
    XNextEvent(window->display, &event);
    handle_event(window, dashboard, &event);
  }
  if (window->closed || window->destroyed) {
    return false;
  }
  if (!window->buffer) {
    window->buffer =
        frame_buffer_new(window->display, pixel_within(window->width, SMALLEST_WIDTH, LARGEST_SIDE),
                         pixel_within(window->height, SMALLEST_HEIGHT, LARGEST_SIDE));
    dashboard_invalidate(dashboard);
  }
  if (window->buffer &&
      (dashboard_update(dashboard, frame_buffer_surface(window->buffer), now_seconds) ||
       window->exposed)) {
    frame_buffer_show(window->buffer, window->id);
    window->exposed = false;
  }
  return true;
}
