#include "cli/input/byte_source.h"

#include "cli/report.h"
#include "cli/scratch.h"
#include "cli/signals.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
  /// The most that one read takes from a pipe, or gives from memory.
  PIECE_BYTES = 1 << 16,
  KEPT_CAPACITY = PIPE_HEAD_BYTES + 2 * PIECE_BYTES,
};

struct ByteSource {
  int descriptor;
  int error;
  int64_t length;
  bool is_interruptible;
  int arrived_bytes; ///< After an interrupt: what the pipe still held. -1 before
  uint8_t* kept;     ///< A pipe's newest bytes; NULL for a file
  int64_t kept_start;
  size_t kept_size;
};

ByteSource* byte_source_new(int descriptor, bool is_interruptible) {
  struct stat status;
  const bool is_file = fstat(descriptor, &status) == 0 && S_ISREG(status.st_mode) &&
                       lseek(descriptor, 0, SEEK_CUR) == 0;
  ByteSource* const source = or_exit(malloc(sizeof *source));
  *source = (ByteSource){.descriptor = descriptor,
                         .length = is_file ? status.st_size : ENDLESS_BYTES,
                         .is_interruptible = is_interruptible,
                         .arrived_bytes = -1,
                         .kept = is_file ? NULL : or_exit(malloc(KEPT_CAPACITY))};
  return source;
}

void byte_source_free(ByteSource* source) {
  if (source) {
    close(source->descriptor);
    free(source->kept);
    free(source);
  }
}

int64_t byte_source_length(const ByteSource* source) {
  return source->length;
}

bool byte_source_is_file(const ByteSource* source) {
  return !source->kept;
}

int byte_source_error(const ByteSource* source) {
  return source->error;
}

static int64_t kept_end(const ByteSource* source) {
  return source->kept_start + (int64_t)source->kept_size;
}

/// 0 at the end.
static size_t read_pipe(ByteSource* source, uint8_t* bytes) {
  size_t wanted = PIECE_BYTES;
  if (source->is_interruptible && !signals_wait_for_input(source->descriptor)) {
    if (source->arrived_bytes < 0 && ioctl(source->descriptor, FIONREAD, &source->arrived_bytes)) {
      source->arrived_bytes = 0;
    }
    wanted = source->arrived_bytes < PIECE_BYTES ? (size_t)source->arrived_bytes : PIECE_BYTES;
    source->arrived_bytes -= (int)wanted;
  }
  const ssize_t got = read(source->descriptor, bytes, wanted);
  source->error = got < 0 ? errno : source->error;
  return got < 0 ? 0 : (size_t)got;
}

static bool has_room(const ByteSource* source) {
  return source->kept_size + PIECE_BYTES <= KEPT_CAPACITY;
}

static void forget_oldest(ByteSource* source) {
  const size_t staying = PIPE_MEMORY_BYTES + PIECE_BYTES;
  memmove(source->kept, source->kept + source->kept_size - staying, staying);
  source->kept_start = kept_end(source) - (int64_t)staying;
  source->kept_size = staying;
}

static void take_more(ByteSource* source) {
  if (!has_room(source)) {
    forget_oldest(source);
  }
  const size_t got = read_pipe(source, source->kept + source->kept_size);
  source->kept_size += got;
  source->length = got ? ENDLESS_BYTES : kept_end(source);
}

int64_t byte_source_ready(ByteSource* source, int64_t position) {
  while (byte_source_is_endless(source) && kept_end(source) <= position) {
    take_more(source);
  }
  const int64_t end = source->kept ? kept_end(source) : source->length;
  return position < end && position >= source->kept_start ? end - position : 0;
}

static size_t read_some(ByteSource* source, int64_t position, uint8_t* bytes, size_t size) {
  const size_t ready = (size_t)byte_source_ready(source, position);
  size = size < ready ? size : ready;
  if (size && source->kept) {
    memcpy(bytes, source->kept + (position - source->kept_start), size);
    return size;
  }
  const ssize_t got = size ? pread(source->descriptor, bytes, size, position) : 0;
  source->error = got < 0 ? errno : source->error;
  return got < 0 ? 0 : (size_t)got;
}

size_t byte_source_read(ByteSource* source, int64_t position, void* bytes, size_t size) {
  size_t done = 0;
  for (size_t got = 1; got && done < size; done += got) {
    got = read_some(source, position + (int64_t)done, (uint8_t*)bytes + done, size - done);
  }
  return done;
}

/// What was forgotten is a hole, so positions stay the same.
static bool move_to_scratch_file(ByteSource* source) {
  const int file = scratch_open();
  bool is_copied = file >= 0 && lseek(file, source->kept_start, SEEK_SET) >= 0 &&
                   write_all(file, source->kept, source->kept_size);
  while (is_copied && byte_source_is_endless(source)) {
    source->kept_start = kept_end(source);
    source->kept_size = 0;
    take_more(source);
    is_copied = write_all(file, source->kept, source->kept_size);
  }
  if (!is_copied) {
    const int error = errno;
    if (file >= 0) {
      close(file);
    }
    errno = error;
    return false;
  }
  close(source->descriptor);
  free(source->kept);
  *source = (ByteSource){.descriptor = file, .error = source->error, .length = source->length};
  return true;
}

bool byte_source_reach_end(ByteSource* source) {
  if (byte_source_is_endless(source) && source->kept_size > PIPE_HEAD_BYTES && source->kept_start) {
    forget_oldest(source);
  }
  while (byte_source_is_endless(source) && has_room(source)) {
    take_more(source);
  }
  return !byte_source_is_endless(source) || move_to_scratch_file(source);
}

int byte_source_file(ByteSource* source) {
  return !source->kept || move_to_scratch_file(source) ? source->descriptor : -1;
}
