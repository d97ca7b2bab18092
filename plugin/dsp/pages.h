// Large blocks, straight from the kernel. They start as zeros, cost nothing until they are
// touched, and go back whole; freeing them through malloc would retune the host's heap.
#pragma once

#include <stddef.h>

/// NULL if out of memory.
void* pages_new(size_t size);

/// `pages` may be NULL.
void pages_free(void* pages, size_t size);
