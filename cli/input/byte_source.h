// The bytes of a file or a pipe, by position. A pipe's newest bytes stay in memory, so that it can
// be examined before it is decoded.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// The length of a pipe that has not ended.
#define ENDLESS_BYTES (INT64_C(1) << 56)

enum {
  PIPE_HEAD_BYTES = 1 << 20,   ///< A pipe keeps all its bytes until it is read further than this
  PIPE_MEMORY_BYTES = 1 << 17, ///< Then it keeps at least so many before the furthest one read
};

typedef struct ByteSource ByteSource;

/// Takes over `descriptor`. If `is_interruptible`, a pipe ends with what has arrived by the time of
/// a deferred SIGINT.
ByteSource* byte_source_new(int descriptor, bool is_interruptible);
void byte_source_free(ByteSource* source);

int64_t byte_source_length(const ByteSource* source);

static inline bool byte_source_is_endless(const ByteSource* source) {
  return byte_source_length(source) == ENDLESS_BYTES;
}

/// Whether any position can be read at once.
bool byte_source_is_file(const ByteSource* source);

/// The errno of a read that failed, or 0.
int byte_source_error(const ByteSource* source);

/// Waits for the bytes of a pipe. Gives fewer only at the end, and none that were forgotten.
size_t byte_source_read(ByteSource* source, int64_t position, void* bytes, size_t size);

/// Waits for one byte at `position`, and returns how many can be read there without waiting.
int64_t byte_source_ready(ByteSource* source, int64_t position);

/// Reads a pipe to its end: into memory if little is left, and else into a scratch file.
/// False, with errno set, if that fails.
bool byte_source_reach_end(ByteSource* source);

/// A descriptor that can seek, for another program. It stays the source's. -1 sets errno.
int byte_source_file(ByteSource* source);
