// What is wrong with a file that could still be analysed.
#pragma once

#include <stddef.h>

enum { MAX_WARNINGS = 12, WARNING_BYTES = 400 };

/// Starts as all zeros.
typedef struct {
  size_t count;
  size_t left_out; ///< Those that found no room; the last text then counts them
  char texts[MAX_WARNINGS][WARNING_BYTES];
} Warnings;

__attribute__((format(printf, 2, 3))) void warnings_add(Warnings* warnings, const char* format,
                                                        ...);
