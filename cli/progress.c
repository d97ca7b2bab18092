#include "cli/progress.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#define INTERVAL_SECONDS 0.2
/// Before this, starting up weighs too much for a forecast.
#define FORECAST_AFTER_SECONDS 1.0

static struct {
  pid_t owner;                 ///< The process that shows it
  _Atomic int64_t* done_bytes; ///< Shared with the workers; NULL if nothing is shown
  int64_t total_bytes;
  size_t file_count;
  size_t done_files;
  double start_seconds;
  double next_update_seconds;
  bool is_shown;

  int64_t file_bytes;
  int64_t counted_bytes; ///< Of this process's file
  double audio_seconds;
  bool knows_length;
} progress;

static double now_seconds(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool progress_is_seen(void) {
  return isatty(STDERR_FILENO);
}

void progress_begin(size_t file_count, int64_t total_bytes) {
  void* const shared = mmap(NULL, sizeof *progress.done_bytes, PROT_READ | PROT_WRITE,
                            MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  progress.owner = getpid();
  progress.done_bytes = shared == MAP_FAILED ? NULL : shared;
  progress.total_bytes = total_bytes;
  progress.file_count = file_count;
  progress.start_seconds = now_seconds();
}

static void count_up_to(int64_t bytes) {
  if (progress.done_bytes) {
    *progress.done_bytes += bytes - progress.counted_bytes;
  }
  progress.counted_bytes = bytes;
}

void progress_set_file(int64_t bytes) {
  count_up_to(progress.file_bytes);
  progress.file_bytes = bytes;
  progress.counted_bytes = 0;
}

void progress_within_file(double done_seconds, double total_seconds) {
  progress.audio_seconds = done_seconds;
  progress.knows_length = total_seconds > 0;
  if (progress.knows_length) {
    count_up_to((int64_t)(fmin(done_seconds / total_seconds, 1) * (double)progress.file_bytes));
  }
  progress_show();
}

static void print_clock(double seconds) {
  const long whole = (long)seconds;
  fprintf(stderr, "%ld:%02ld:%02ld", whole / 3600, whole / 60 % 60, whole % 60);
}

static void print_line(double elapsed_seconds) {
  fputs("\rAnalysing ", stderr);
  if (progress.file_count > 1) {
    fprintf(stderr, "file %zu of %zu",
            progress.done_files + (progress.done_files < progress.file_count), progress.file_count);
  } else {
    print_clock(progress.audio_seconds);
  }
  if (progress.total_bytes > 0 && (progress.file_count > 1 || progress.knows_length)) {
    const double share = fmin((double)*progress.done_bytes / (double)progress.total_bytes, 1);
    fprintf(stderr, " (%.0f%%)", floor(100 * share));
    if (share > 0 && elapsed_seconds >= FORECAST_AFTER_SECONDS) {
      fputs(", ", stderr);
      print_clock(ceil(elapsed_seconds * (1 - share) / share));
      fputs(" left", stderr);
    }
  }
  fputs("\033[K", stderr);
}

void progress_show(void) {
  if (!progress.done_bytes || now_seconds() < progress.next_update_seconds) {
    return;
  }
  progress.next_update_seconds = now_seconds() + INTERVAL_SECONDS;
  if (getpid() == progress.owner) {
    flockfile(stderr);
    print_line(now_seconds() - progress.start_seconds);
    fflush(stderr);
    funlockfile(stderr);
    progress.is_shown = true;
  }
}

void progress_count_file(void) {
  ++progress.done_files;
}

void progress_wipe(void) {
  if (progress.is_shown && getpid() == progress.owner) {
    fputs("\r\033[K", stderr);
    fflush(stderr);
    progress.is_shown = false;
    progress.next_update_seconds = 0; // So that it is back at once, under the other text
  }
}
