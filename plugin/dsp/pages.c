#include "plugin/dsp/pages.h"

#include <sys/mman.h>

void* pages_new(size_t size) {
  void* const pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  return pages == MAP_FAILED ? NULL : pages; // NOLINT(performance-no-int-to-ptr)
}

void pages_free(void* pages, size_t size) {
  if (pages) {
    munmap(pages, size);
  }
}
