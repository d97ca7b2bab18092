#include "cli/warnings.h"

#include <stdarg.h>
#include <stdio.h>

void warnings_add(Warnings* warnings, const char* format, ...) {
  if (warnings->count >= MAX_WARNINGS - 1) {
    warnings->count = MAX_WARNINGS;
    snprintf(warnings->texts[MAX_WARNINGS - 1], WARNING_BYTES, "further warnings: %zu",
             ++warnings->left_out);
    return;
  }
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(warnings->texts[warnings->count++], WARNING_BYTES, format, arguments);
  va_end(arguments);
}
