#include "ui/x11/frame_buffer.h"

#include "ui/draw/paint.h"

#include <xcb/shm.h>

#include <stdlib.h>
#include <sys/shm.h>

/// Every server takes a request of 256 kB, less a little for its header.
enum { MOST_STRIP_BYTES = 250000 };

struct FrameBuffer {
  const Connection* connection;
  uint16_t width, height;
  size_t pixel_bytes, row_bytes;
  bool low_byte_first;
  uint8_t* pixels;          ///< As the server wants them
  xcb_shm_seg_t segment;    ///< XCB_NONE unless they are shared
  cairo_surface_t* surface; ///< On those pixels, if they are laid out as cairo's
};

static void find_format(FrameBuffer* buffer) {
  const xcb_setup_t* const setup = xcb_get_setup(buffer->connection->xcb);
  buffer->low_byte_first = setup->image_byte_order == XCB_IMAGE_ORDER_LSB_FIRST;
  for (xcb_format_iterator_t format = xcb_setup_pixmap_formats_iterator(setup); format.rem;
       xcb_format_next(&format)) {
    if (format.data->depth == buffer->connection->screen->root_depth) {
      const size_t pad_bytes = format.data->scanline_pad / 8U;
      buffer->pixel_bytes = format.data->bits_per_pixel / 8U;
      buffer->row_bytes =
          (buffer->width * buffer->pixel_bytes + pad_bytes - 1) / pad_bytes * pad_bytes;
    }
  }
}

/// A server on another machine offers the extension too, so we look whether it really attached.
static bool attach(FrameBuffer* buffer, int id) {
  xcb_connection_t* const xcb = buffer->connection->xcb;
  const xcb_shm_seg_t segment = xcb_generate_id(xcb);
  struct shmid_ds state;
  xcb_shm_attach(xcb, segment, (uint32_t)id, 1);
  if (connection_sync(buffer->connection) && shmctl(id, IPC_STAT, &state) == 0 &&
      state.shm_nattch > 1) {
    buffer->segment = segment;
  } else {
    xcb_shm_detach(xcb, segment);
  }
  return buffer->segment;
}

static uint8_t* share_pixels(FrameBuffer* buffer, size_t bytes) {
  const xcb_query_extension_reply_t* const extension =
      xcb_get_extension_data(buffer->connection->xcb, &xcb_shm_id);
  const int id =
      extension && extension->present ? shmget(IPC_PRIVATE, bytes, IPC_CREAT | 0600) : -1;
  if (id < 0) {
    return NULL;
  }
  uint8_t* const pixels = shmat(id, NULL, 0);
  const bool mapped = (intptr_t)pixels != -1;
  const bool attached = mapped && attach(buffer, id);
  shmctl(id, IPC_RMID, NULL); // It now goes with its last user, even after a crash
  if (mapped && !attached) {
    shmdt(pixels);
  }
  return attached ? pixels : NULL;
}

static bool is_laid_out_as_cairo(const FrameBuffer* buffer) {
  const xcb_visualtype_t* const visual = &buffer->connection->visual;
  return buffer->pixel_bytes == 4 && buffer->connection->screen->root_depth == 24 &&
         buffer->low_byte_first == (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) &&
         visual->red_mask == 0xFF0000 && visual->blue_mask == 0xFF;
}

FrameBuffer* frame_buffer_new(const Connection* connection, int width, int height) {
  FrameBuffer* const buffer = calloc(1, sizeof *buffer);
  if (!buffer || xcb_connection_has_error(connection->xcb)) {
    free(buffer);
    return NULL;
  }
  *buffer = (FrameBuffer){connection, (uint16_t)width, .height = (uint16_t)height};
  find_format(buffer);
  const size_t bytes = buffer->row_bytes * buffer->height;
  buffer->pixels = share_pixels(buffer, bytes);
  buffer->pixels = buffer->pixels || bytes == 0 ? buffer->pixels : calloc(1, bytes);
  if (buffer->pixels) {
    buffer->surface =
        is_laid_out_as_cairo(buffer)
            ? cairo_image_surface_create_for_data(buffer->pixels, CAIRO_FORMAT_RGB24, width, height,
                                                  (int)buffer->row_bytes)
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
  if (buffer->segment) {
    xcb_shm_detach(buffer->connection->xcb, buffer->segment);
    shmdt(buffer->pixels);
  } else {
    free(buffer->pixels);
  }
  free(buffer);
}

cairo_surface_t* frame_buffer_surface(const FrameBuffer* buffer) {
  return buffer->surface;
}

/// The low byte of `bits`, stretched over a visual's mask.
static uint32_t masked(uint32_t bits, uint32_t mask) {
  return (uint32_t)((bits & 0xFFU) * (uint64_t)mask / 0xFFU) & mask;
}

/// For the 16-bit screens of VNC servers, and the 30-bit ones of graphics workstations.
static void convert_pixels(FrameBuffer* buffer) {
  const xcb_visualtype_t* const visual = &buffer->connection->visual;
  const size_t size = buffer->pixel_bytes;
  for (uint16_t y = 0; y < buffer->height; ++y) {
    const uint32_t* const row = image_row(buffer->surface, y);
    uint8_t* bytes = buffer->pixels + y * buffer->row_bytes;
    for (uint16_t x = 0; x < buffer->width; ++x) {
      const uint32_t pixel = masked(row[x] >> 16, visual->red_mask) |
                             masked(row[x] >> 8, visual->green_mask) |
                             masked(row[x], visual->blue_mask);
      for (size_t i = 0; i < size; ++i) {
        *bytes++ = (uint8_t)(pixel >> 8 * (buffer->low_byte_first ? i : size - 1 - i));
      }
    }
  }
}

static void send_in_strips(const FrameBuffer* buffer, xcb_window_t window, xcb_gcontext_t context) {
  const size_t most_rows = MOST_STRIP_BYTES / buffer->row_bytes;
  for (size_t y = 0; y < buffer->height; y += most_rows) {
    const size_t rows = buffer->height - y < most_rows ? buffer->height - y : most_rows;
    xcb_put_image(buffer->connection->xcb, XCB_IMAGE_FORMAT_Z_PIXMAP, window, context,
                  buffer->width, (uint16_t)rows, 0, (int16_t)y, 0,
                  buffer->connection->screen->root_depth, (uint32_t)(rows * buffer->row_bytes),
                  buffer->pixels + y * buffer->row_bytes);
  }
}

void frame_buffer_show(FrameBuffer* buffer, xcb_window_t window, xcb_gcontext_t context) {
  const Connection* const connection = buffer->connection;
  if (!is_laid_out_as_cairo(buffer)) {
    convert_pixels(buffer);
  }
  if (buffer->segment) {
    xcb_shm_put_image(connection->xcb, window, context, buffer->width, buffer->height, 0, 0,
                      buffer->width, buffer->height, 0, 0, connection->screen->root_depth,
                      XCB_IMAGE_FORMAT_Z_PIXMAP, 0, buffer->segment, 0);
  } else {
    send_in_strips(buffer, window, context);
  }
  xcb_flush(connection->xcb);
}
