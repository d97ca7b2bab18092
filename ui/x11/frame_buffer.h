// An image that cairo draws on and an X window shows, in memory shared with the server if it can
// be.
#pragma once

#include <X11/Xlib.h>
#include <cairo.h>

typedef struct FrameBuffer FrameBuffer;

/// For a window of the display's default visual, which must be TrueColor. NULL if out of memory.
FrameBuffer* frame_buffer_new(Display* display, int width, int height);
void frame_buffer_free(FrameBuffer* buffer);

/// CAIRO_FORMAT_RGB24. The server may be reading it until it has answered a later request.
cairo_surface_t* frame_buffer_surface(const FrameBuffer* buffer);

void frame_buffer_show(FrameBuffer* buffer, Window window);
