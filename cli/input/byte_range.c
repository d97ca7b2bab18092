#include "cli/input/byte_range.h"

#include <stdio.h>
#include <string.h>

int64_t byte_range_position(const ByteRange* range) {
  return range->start + range->offset - (int64_t)range->prefix_size;
}

static sf_count_t get_length(void* context) {
  const ByteRange* const range = context;
  return range->seems_endless ? ENDLESS_BYTES
                              : (int64_t)range->prefix_size + range->end - range->start;
}

static sf_count_t tell(void* context) {
  const ByteRange* const range = context;
  return range->offset;
}

static sf_count_t seek(sf_count_t offset, int whence, void* context) {
  ByteRange* const range = context;
  const int64_t base = whence == SEEK_SET   ? 0
                       : whence == SEEK_CUR ? range->offset
                                            : get_length(range);
  if (offset < -base || offset > 2 * ENDLESS_BYTES - base ||
      (whence == SEEK_END && range->hides_end)) {
    return -1;
  }
  range->offset = base + offset;
  return range->offset;
}

static int64_t at_most(int64_t count, int64_t limit) {
  count = count < limit ? count : limit;
  return count > 0 ? count : 0;
}

static sf_count_t read_bytes(void* destination, sf_count_t count, void* context) {
  ByteRange* const range = context;
  const int64_t from_prefix = at_most(count, (int64_t)range->prefix_size - range->offset);
  if (from_prefix) {
    memcpy(destination, range->prefix + range->offset, (size_t)from_prefix);
    range->offset += from_prefix;
  }
  const int64_t position = byte_range_position(range);
  const int64_t from_source =
      (int64_t)byte_source_read(range->source, position, (uint8_t*)destination + from_prefix,
                                (size_t)at_most(count - from_prefix, range->end - position));
  range->offset += from_source;
  return from_prefix + from_source;
}

SNDFILE* byte_range_decode(ByteRange* range, SF_INFO* info) {
  SF_VIRTUAL_IO functions = {get_length, seek, read_bytes, NULL, tell};
  range->offset = 0;
  return sf_open_virtual(&functions, SFM_READ, info, range);
}
