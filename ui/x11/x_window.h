// The X window that shows a Dashboard and feeds it the pointer and keys.
#pragma once

#include "ui/dashboard/dashboard.h"

typedef struct XWindow XWindow;

/// Inside `parent` and shown; or, if that is 0, a hidden window of its own. A `scale` of 0 asks
/// the desktop. NULL without a usable display.
XWindow* x_window_open(uintptr_t parent, double scale, const char* title);
void x_window_close(XWindow* window);

uintptr_t x_window_id(const XWindow* window);
double x_window_scale(const XWindow* window);
void x_window_set_visible(XWindow* window, bool visible);

/// Handles what events there are and shows the dashboard as of `now_seconds`. False once the user
/// has closed the window, or it was destroyed or killed, or the server is gone.
bool x_window_update(XWindow* window, Dashboard* dashboard, double now_seconds);
