#include "ui/x11/connection.h"

#include <X11/Xlibint.h>

#include <stdlib.h>
#include <string.h>

static Bool drop_error(Display* display, XErrorEvent* event, xError* wire) {
  (void)display, (void)event, (void)wire;
  return False;
}

Display* connection_open(void) {
  static const int EXPECTED_ERRORS[] = {BadWindow, BadDrawable, BadAccess, BadRequest};
  Display* const display = XOpenDisplay(NULL);
  if (!display) {
    return NULL;
  }
  if (DefaultVisual(display, DefaultScreen(display))->class != TrueColor) {
    XCloseDisplay(display);
    return NULL;
  }
  for (size_t i = 0; i < sizeof EXPECTED_ERRORS / sizeof *EXPECTED_ERRORS; ++i) {
    XESetWireToError(display, EXPECTED_ERRORS[i], drop_error);
  }
  return display;
}

double connection_scale(Display* display) {
  static const char KEY[] = "Xft.dpi:";
  const char* const resources = XResourceManagerString(display);
  for (const char* at = resources; at && (at = strstr(at, KEY)); ++at) {
    // Whole dots are close enough, and strtod() would follow the host's locale.
    const long dpi = strtol(at + sizeof KEY - 1, NULL, 10);
    if ((at == resources || at[-1] == '\n') && dpi > 0) {
      return (double)dpi / 96;
    }
  }
  return 1;
}
