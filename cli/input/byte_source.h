// The bytes of a file or a pipe, for libsndfile. The first of them stay in memory, so that a pipe
// can be examined and then read from its start, and a header can be mended.
#pragma once

#include <sndfile.h>

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SOURCE_HEAD_BYTES = 1 << 18 };

typedef struct {
  int descriptor;
  bool is_pipe;
  bool hides_end;   ///< Refuses to seek from the end
  int error;        ///< The errno of a read that failed
  int64_t length;   ///< Of a pipe: more than it will ever give
  int64_t consumed; ///< Of a pipe
  int64_t start;    ///< What libsndfile sees as offset 0
  int64_t position;
  size_t head_size;
  uint8_t head[SOURCE_HEAD_BYTES];
} ByteSource;

/// Takes over `descriptor`, and reads the head; see `error`.
ByteSource* byte_source_new(int descriptor);
void byte_source_free(ByteSource* source);

/// As sf_open(), on the bytes from `start`.
SNDFILE* byte_source_decode(ByteSource* source, int64_t start, SF_INFO* info);

/// Turns a pipe into a scratch file, if no more than its head was read. Sets errno if it fails.
bool byte_source_make_seekable(ByteSource* source);
