#include "ui/x11/frame_buffer.h"

#include "ui/draw/paint.h"

#include <X11/Xutil.h>
#include <X11/extensions/XShm.h>

#include <stdlib.h>
#include <sys/shm.h>

struct FrameBuffer {
  Display* display;
  XImage* image;
  XShmSegmentInfo segment;
  bool shared;
  cairo_surface_t* surface; ///< On the image's own pixels, if those are laid out as cairo's
};

static size_t image_bytes(const XImage* image) {
  return (size_t)image->bytes_per_line * (size_t)image->height;
}

/// A server on another machine offers the extension too, so we look whether it really attached.
static bool attach(FrameBuffer* buffer, size_t bytes) {
  XShmSegmentInfo* const segment = &buffer->segment;
  segment->shmid = shmget(IPC_PRIVATE, bytes, IPC_CREAT | 0600);
  if (segment->shmid < 0) {
    return false;
  }
  segment->shmaddr = shmat(segment->shmid, NULL, 0);
  segment->readOnly = True;
  const bool mapped = (intptr_t)segment->shmaddr != -1;
  struct shmid_ds state;
  const bool attached = mapped && XShmAttach(buffer->display, segment) &&
                        XSync(buffer->display, False) &&
                        shmctl(segment->shmid, IPC_STAT, &state) == 0 && state.shm_nattch > 1;
  shmctl(segment->shmid, IPC_RMID, NULL); // It now goes with its last user, even after a crash
  if (mapped && !attached) {
    shmdt(segment->shmaddr);
  }
  return attached;
}

static void create_image(FrameBuffer* buffer, unsigned width, unsigned height) {
  Display* const display = buffer->display;
  Visual* const visual = DefaultVisual(display, DefaultScreen(display));
  const unsigned depth = (unsigned)DefaultDepth(display, DefaultScreen(display));
  XImage* const image =
      XCreateImage(display, visual, depth, ZPixmap, 0, NULL, width, height, 32, 0);
  if (image) {
    buffer->shared = XShmQueryExtension(display) && attach(buffer, image_bytes(image));
    image->data = buffer->shared ? buffer->segment.shmaddr : calloc(1, image_bytes(image));
    image->obdata = buffer->shared ? (char*)&buffer->segment : NULL;
  }
  buffer->image = image;
}

static bool is_laid_out_as_cairo(const XImage* image) {
  const int native_order = __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? LSBFirst : MSBFirst;
  return image->bits_per_pixel == 32 && image->depth == 24 && image->byte_order == native_order &&
         image->red_mask == 0xFF0000 && image->blue_mask == 0xFF;
}

FrameBuffer* frame_buffer_new(Display* display, int width, int height) {
  FrameBuffer* const buffer = calloc(1, sizeof *buffer);
  if (!buffer) {
    return NULL;
  }
  buffer->display = display;
  create_image(buffer, (unsigned)width, (unsigned)height);
  const XImage* const image = buffer->image;
  if (image && image->data) {
    buffer->surface =
        is_laid_out_as_cairo(image)
            ? cairo_image_surface_create_for_data((unsigned char*)image->data, CAIRO_FORMAT_RGB24,
                                                  width, height, image->bytes_per_line)
            : cairo_image_surface_create(CAIRO_FORMAT_RGB24, width, height);
  }
  if (!buffer->surface || cairo_surface_status(buffer->surface)) {
    frame_buffer_free(buffer);
    return NULL;
  }
  return buffer;
}

void frame_buffer_free(FrameBuffer* buffer) {
  if (!buffer) {
    return;
  }
  cairo_surface_destroy(buffer->surface);
  if (buffer->shared) {
    XShmDetach(buffer->display, &buffer->segment);
    shmdt(buffer->segment.shmaddr);
    buffer->image->data = buffer->image->obdata = NULL; // Or Xlib would free() them
  }
  if (buffer->image) {
    XDestroyImage(buffer->image);
  }
  free(buffer);
}

cairo_surface_t* frame_buffer_surface(const FrameBuffer* buffer) {
  return buffer->surface;
}

/// The low byte of `bits`, stretched over a visual's mask.
static unsigned long masked(uint32_t bits, unsigned long mask) {
  return ((bits & 0xFFU) * mask / 0xFFU) & mask;
}

/// For the 16-bit screens of VNC servers, and the 30-bit ones of graphics workstations.
static void convert_pixels(FrameBuffer* buffer) {
  XImage* const image = buffer->image;
  for (int y = 0; y < image->height; ++y) {
    const uint32_t* const row = image_row(buffer->surface, y);
    for (int x = 0; x < image->width; ++x) {
      XPutPixel(image, x, y,
                masked(row[x] >> 16, image->red_mask) | masked(row[x] >> 8, image->green_mask) |
                    masked(row[x], image->blue_mask));
    }
  }
}

void frame_buffer_show(FrameBuffer* buffer, Window window) {
  Display* const display = buffer->display;
  XImage* const image = buffer->image;
  GC context = DefaultGC(display, DefaultScreen(display));
  const unsigned width = (unsigned)image->width;
  const unsigned height = (unsigned)image->height;
  if (!is_laid_out_as_cairo(image)) {
    convert_pixels(buffer);
  }
  if (buffer->shared) {
    XShmPutImage(display, window, context, image, 0, 0, 0, 0, width, height, False);
  } else {
    XPutImage(display, window, context, image, 0, 0, 0, 0, width, height);
  }
  XFlush(display);
}
