#include "cli/scratch.h"

#include "cli/report.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

const char* scratch_folder(void) {
  const char* const chosen = getenv("TMPDIR");
  return chosen && *chosen ? chosen : "/var/tmp";
}

int scratch_open(void) {
  char* const path = formatted("%s/hopscope-XXXXXX", scratch_folder());
  const int file = mkostemp(path, O_CLOEXEC);
  if (file >= 0) {
    unlink(path);
  }
  free(path);
  return file;
}

bool write_all(int to, const void* bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t written = write(to, (const char*)bytes + done, size - done);
    if (written < 0) {
      return false;
    }
    done += (size_t)written;
  }
  return true;
}

bool read_all(int from, void* bytes, size_t size) {
  for (size_t done = 0; done < size;) {
    const ssize_t got = read(from, (char*)bytes + done, size - done);
    if (got <= 0) {
      return false;
    }
    done += (size_t)got;
  }
  return true;
}

bool copy_all(int from, int to) {
  char buffer[1 << 16];
  for (;;) {
    const ssize_t size = read(from, buffer, sizeof buffer);
    if (size <= 0 || !write_all(to, buffer, (size_t)size)) {
      return size == 0;
    }
  }
}
