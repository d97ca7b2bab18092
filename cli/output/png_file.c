#include "cli/output/png_file.h"

#include "plugin/protocol/prefix.h"
#include "ui/draw/paint.h"

#include <png.h>

#include <errno.h>

enum { FASTEST_COMPRESSION = 1, BITS_PER_CHANNEL = 8 };

/// libpng's own handler would print. errno has the cause.
static void give_up(png_struct* png, const char* message) {
  (void)message;
  png_longjmp(png, 1);
}

static bool write_image(png_struct* png, png_info* info, cairo_surface_t* image, FILE* stream) {
  if (setjmp(png_jmpbuf(png))) { // NOLINT(cert-err52-cpp): libpng has no other way to fail
    return false;
  }
  const int height = cairo_image_surface_get_height(image);
  png_init_io(png, stream);
  png_set_IHDR(png, info, (png_uint_32)cairo_image_surface_get_width(image), (png_uint_32)height,
               BITS_PER_CHANNEL, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
               PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  // A colour map's few colours repeat, and their differences do not.
  png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
  png_set_compression_level(png, FASTEST_COMPRESSION);
  png_set_text(
      png, info,
      &(png_text){PNG_TEXT_COMPRESSION_NONE, .key = (char*)"Software", .text = (char*)MAKER_NAME},
      1);
  png_write_info(png, info);
  if (__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__) {
    png_set_bgr(png);
    png_set_filler(png, 0, PNG_FILLER_AFTER);
  } else {
    png_set_filler(png, 0, PNG_FILLER_BEFORE);
  }
  for (int y = 0; y < height; ++y) {
    png_write_row(png, (const png_byte*)image_row(image, y));
  }
  png_write_end(png, NULL);
  return true;
}

bool png_file_write(cairo_surface_t* image, FILE* stream) {
  png_struct* png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, NULL);
  png_info* info = png_create_info_struct(png);
  cairo_surface_flush(image);
  errno = ENOMEM;
  const bool is_written = info && write_image(png, info, image, stream) && fflush(stream) == 0;
  const int error = errno;
  png_destroy_write_struct(&png, &info);
  errno = error;
  return is_written;
}
