#include "cli/png.h"

#include "ui/draw/paint.h"

#include <zlib.h>

#include <errno.h>
#include <stdlib.h>

static void store_big_endian(uint8_t* bytes, uint32_t value) {
  for (int i = 0; i < 4; ++i) {
    bytes[i] = (uint8_t)(value >> (24 - 8 * i));
  }
}

static bool write_chunk(FILE* stream, const char type[4], const uint8_t* data, size_t size) {
  uint8_t length[4];
  uint8_t check[4];
  store_big_endian(length, (uint32_t)size);
  store_big_endian(check, (uint32_t)crc32(crc32(0, (const uint8_t*)type, 4), data, (uInt)size));
  return fwrite(length, 4, 1, stream) == 1 && fwrite(type, 4, 1, stream) == 1 &&
         fwrite(data, 1, size, stream) == size && fwrite(check, 4, 1, stream) == 1;
}

/// Rows are left unfiltered: a colour map's few colours repeat, and their differences do not.
static void pack_rows(cairo_surface_t* image, int width, int height, uint8_t* bytes) {
  for (int y = 0; y < height; ++y) {
    const uint32_t* const row = image_row(image, y);
    *bytes++ = 0;
    for (int x = 0; x < width; ++x) {
      *bytes++ = (uint8_t)(row[x] >> 16);
      *bytes++ = (uint8_t)(row[x] >> 8);
      *bytes++ = (uint8_t)row[x];
    }
  }
}

static bool write_file(FILE* stream, int width, int height, const uint8_t* packed, size_t size) {
  static const uint8_t SIGNATURE[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
  enum { BITS_PER_CHANNEL = 8, TRUE_COLOUR = 2 };
  uint8_t header[13] = {[8] = BITS_PER_CHANNEL, [9] = TRUE_COLOUR};
  store_big_endian(header, (uint32_t)width);
  store_big_endian(header + 4, (uint32_t)height);
  return fwrite(SIGNATURE, sizeof SIGNATURE, 1, stream) == 1 &&
         write_chunk(stream, "IHDR", header, sizeof header) &&
         write_chunk(stream, "IDAT", packed, size) && write_chunk(stream, "IEND", header, 0) &&
         fflush(stream) == 0;
}

bool png_write(cairo_surface_t* image, FILE* stream) {
  const int width = cairo_image_surface_get_width(image);
  const int height = cairo_image_surface_get_height(image);
  const size_t raw_size = (size_t)height * (1 + 3 * (size_t)width);
  uLongf packed_size = compressBound(raw_size);
  uint8_t* const raw = malloc(raw_size + packed_size);
  if (!raw) {
    return false;
  }
  uint8_t* const packed = raw + raw_size;
  cairo_surface_flush(image);
  pack_rows(image, width, height, raw);
  errno = ENOMEM; // The only way for zlib to fail here
  const bool written = compress2(packed, &packed_size, raw, raw_size, Z_BEST_SPEED) == Z_OK &&
                       write_file(stream, width, height, packed, packed_size);
  free(raw);
  return written;
}
