#include "cli/input/byte_source.h"

#include "cli/report.h"
#include "cli/scratch.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define ENDLESS_BYTES (INT64_C(1) << 56)

/// A pipe seems to end wherever it cannot go, so a parser that looks past the audio finds nothing.
static size_t read_at(ByteSource* source, int64_t position, uint8_t* bytes, size_t size) {
  if (source->is_pipe && position != source->consumed) {
    return 0;
  }
  size_t done = 0;
  while (done < size) {
    const ssize_t got = source->is_pipe ? read(source->descriptor, bytes + done, size - done)
                                        : pread(source->descriptor, bytes + done, size - done,
                                                position + (int64_t)done);
    if (got <= 0) {
      source->error = got < 0 ? errno : source->error;
      break;
    }
    done += (size_t)got;
  }
  source->consumed += (int64_t)done;
  return done;
}

ByteSource* byte_source_new(int descriptor) {
  ByteSource* const source = or_exit(calloc(1, sizeof *source));
  struct stat status;
  source->descriptor = descriptor;
  source->is_pipe = fstat(descriptor, &status) != 0 || !S_ISREG(status.st_mode) ||
                    lseek(descriptor, 0, SEEK_CUR) != 0;
  source->length = source->is_pipe ? ENDLESS_BYTES : status.st_size;
  source->head_size = read_at(source, 0, source->head, sizeof source->head);
  return source;
}

void byte_source_free(ByteSource* source) {
  if (source) {
    close(source->descriptor);
    free(source);
  }
}

static sf_count_t get_length(void* context) {
  const ByteSource* const source = context;
  return source->length - source->start;
}

static sf_count_t tell(void* context) {
  const ByteSource* const source = context;
  return source->position - source->start;
}

static sf_count_t seek(sf_count_t offset, int whence, void* context) {
  ByteSource* const source = context;
  const int64_t base = whence == SEEK_SET   ? source->start
                       : whence == SEEK_CUR ? source->position
                                            : source->length;
  if (offset < source->start - base || offset > ENDLESS_BYTES ||
      (whence == SEEK_END && source->hides_end)) {
    return -1;
  }
  source->position = base + offset;
  return tell(source);
}

static sf_count_t read_bytes(void* destination, sf_count_t count, void* context) {
  ByteSource* const source = context;
  const int64_t left_in_head = (int64_t)source->head_size - source->position;
  int64_t done = 0;
  if (left_in_head > 0 && count > 0) {
    done = count < left_in_head ? count : left_in_head;
    memcpy(destination, source->head + source->position, (size_t)done);
  }
  if (done < count) {
    done += (int64_t)read_at(source, source->position + done, (uint8_t*)destination + done,
                             (size_t)(count - done));
  }
  source->position += done;
  return done;
}

SNDFILE* byte_source_decode(ByteSource* source, int64_t start, SF_INFO* info) {
  SF_VIRTUAL_IO functions = {get_length, seek, read_bytes, NULL, tell};
  source->start = source->position = start;
  return sf_open_virtual(&functions, SFM_READ, info, source);
}

bool byte_source_make_seekable(ByteSource* source) {
  if (source->consumed > (int64_t)source->head_size) {
    errno = ESPIPE;
    return false;
  }
  const int pipe = source->descriptor;
  const int file = scratch_open();
  if (file < 0) {
    return false;
  }
  const bool copied = write_all(file, source->head, source->head_size) && copy_all(pipe, file);
  close(pipe);
  source->descriptor = file;
  source->is_pipe = false;
  source->length = lseek(file, 0, SEEK_CUR);
  return copied;
}
