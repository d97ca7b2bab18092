// A stretch of a ByteSource, shown to libsndfile as a whole file.
#pragma once

#include "cli/input/byte_source.h"

#include <sndfile.h>

enum { MAX_PREFIX_BYTES = 4096 };

typedef struct {
  ByteSource* source;
  int64_t start;
  int64_t end;
  size_t prefix_size; ///< A mended header, which is shown before the stretch
  uint8_t prefix[MAX_PREFIX_BYTES];
  bool seems_endless; ///< Claims to go on far past `end`
  bool hides_end;     ///< Refuses to seek from the end
  int64_t offset;     ///< libsndfile's, which counts the prefix
} ByteRange;

/// As sf_open(). `range` must stay in place while the result is open.
SNDFILE* byte_range_decode(ByteRange* range, SF_INFO* info);

/// Where in the source libsndfile will read next.
int64_t byte_range_position(const ByteRange* range);
