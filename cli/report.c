#include "cli/report.h"

#include "cli/text.h"

#include <errno.h>
#include <math.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#define PROGRESS_INTERVAL_SECONDS 0.2

static bool progress_is_shown;

bool report(const char* subject, const char* format, ...) {
  char text[8192];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);

  flockfile(stderr);
  report_progress_end();
  fputs("hopscope: ", stderr);
  if (subject) {
    text_print(stderr, subject);
    fputs(": ", stderr);
  }
  text_print(stderr, text);
  fputc('\n', stderr);
  funlockfile(stderr);
  return false;
}

bool report_errno(const char* subject) {
  return report(subject, "%s", strerror(errno));
}

bool flush_standard_output(void) {
  const bool written = fflush(stdout) == 0 && !ferror(stdout);
  clearerr(stdout);
  return written || report_errno("standard output");
}

static void show_progress(double done_seconds, double total_seconds) {
  const long seconds = (long)done_seconds;
  fprintf(stderr, "\rAnalysing %ld:%02ld:%02ld", seconds / 3600, seconds / 60 % 60, seconds % 60);
  if (total_seconds > 0) {
    fprintf(stderr, " (%.0f%%)", fmin(100 * done_seconds / total_seconds, 100));
  }
  fflush(stderr);
  progress_is_shown = true;
}

void report_progress(double done_seconds, double total_seconds) {
  static double next_update_seconds;
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  const double now_seconds = (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
  if (now_seconds < next_update_seconds) {
    return;
  }
  next_update_seconds = now_seconds + PROGRESS_INTERVAL_SECONDS;
  flockfile(stderr);
  if (isatty(STDERR_FILENO)) {
    show_progress(done_seconds, total_seconds);
  }
  funlockfile(stderr);
}

void report_progress_end(void) {
  if (progress_is_shown) {
    fputs("\r\033[K", stderr);
    fflush(stderr);
    progress_is_shown = false;
  }
}

void* or_exit(void* allocated) {
  if (!allocated) {
    report(NULL, "out of memory");
    exit(EXIT_FAILURE);
  }
  return allocated;
}

char* formatted(const char* format, ...) {
  char* text = NULL;
  va_list arguments;
  va_start(arguments, format);
  const int length = vasprintf(&text, format, arguments);
  va_end(arguments);
  return or_exit(length < 0 ? NULL : text);
}
