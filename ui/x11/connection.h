// A connection to the X server that is ours alone.
#pragma once

#include <X11/Xlib.h>

/// NULL without a display that has true colour. Close it with XCloseDisplay().
///
/// Two kinds of error are not our fault and must not end the host: our window dying with its
/// parent, and a remote server refusing shared memory. They are dropped on this connection only,
/// so the process's error handler stays the host's.
Display* connection_open(void);

/// The desktop's Xft.dpi over 96, or 1 if that is not set.
double connection_scale(Display* display);
