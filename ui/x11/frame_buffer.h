// An image that cairo draws on and an X window shows, in memory shared with the server if it can
// be.
#pragma once

#include "ui/x11/connection.h"

#include <cairo.h>

typedef struct FrameBuffer FrameBuffer;

/// For a window of the screen's own visual. `connection` must outlive it. NULL if out of memory.
FrameBuffer* frame_buffer_new(const Connection* connection, int width, int height);
void frame_buffer_free(FrameBuffer* buffer);

/// CAIRO_FORMAT_RGB24. The server may be reading it until it has answered a later request.
cairo_surface_t* frame_buffer_surface(const FrameBuffer* buffer);

void frame_buffer_show(FrameBuffer* buffer, xcb_window_t window, xcb_gcontext_t context);
