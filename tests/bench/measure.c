#include "tests/bench/measure.h"

#include <errno.h>
#include <math.h>
#include <sched.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

static bool has_missed;

static double seconds_on(clockid_t clock) {
  struct timespec now;
  clock_gettime(clock, &now);
  return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

double wall_seconds(void) {
  return seconds_on(CLOCK_MONOTONIC);
}

double thread_seconds(void) {
  return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

double process_seconds(void) {
  return seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

void sleep_until(double wall) {
  const struct timespec until = {(time_t)wall, (long)(1e9 * fmod(wall, 1))};
  clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
}

void pin_to_cores(int count) {
  cpu_set_t cores;
  sched_getaffinity(0, sizeof cores, &cores);
  // Core 0 goes first, since it takes the most interrupts.
  for (int core = 0; CPU_COUNT(&cores) > count; ++core) {
    CPU_CLR(core, &cores);
  }
  sched_setaffinity(0, sizeof cores, &cores);
}

static int ascending(const void* a, const void* b) {
  return (*(const double*)a > *(const double*)b) - (*(const double*)a < *(const double*)b);
}

double quantile(double* values, size_t count, double fraction) {
  qsort(values, count, sizeof *values, ascending);
  return values[lround(fraction * (double)(count - 1))];
}

void interleave(Side* sides, size_t side_count, size_t rounds) {
  double(*const results)[rounds + 1] = calloc(side_count, sizeof *results);
  for (size_t round = 0; round <= rounds; ++round) {
    for (size_t side = 0; side < side_count; ++side) {
      results[side][round] = sides[side].measure(sides[side].context);
    }
  }
  for (size_t side = 0; side < side_count; ++side) {
    sides[side].median = quantile(&results[side][1], rounds, 0.5);
  }
  free(results);
}

void print_table_head(const char* title) {
  printf("\n| %s | Hopscope | against | result | required | aim |\n", title);
  printf("| --- | --- | --- | --- | --- | --- |\n");
}

static void print_time(double seconds) {
  static const char* const UNITS[] = {"s", "ms", "µs", "ns"};
  int unit = 0;
  for (; unit < 3 && seconds < 0.9995; ++unit) {
    seconds *= 1000;
  }
  printf("%.3g %s", seconds, UNITS[unit]);
}

static void print_limit(double value, double limit, const char* unit, const char* if_missed) {
  if (limit > 0) {
    printf(" %g%s%s", limit, unit, value <= limit ? "" : if_missed);
  }
  printf(" |");
}

static void print_verdict(double value, const char* unit, Target target) {
  printf(value < 10 ? " | %.2g%s |" : " | %.0f%s |", value, unit);
  print_limit(value, target.required, unit, " **missed**");
  print_limit(value, target.aim, unit, ", not met");
  printf("\n");
  fflush(stdout);
  has_missed |= target.required > 0 && !(value <= target.required);
}

void print_ratio(const char* measure, double ours, const char* peer, double theirs, Target target) {
  printf("| %s | ", measure);
  print_time(ours);
  printf(" | %s, ", peer);
  print_time(theirs);
  print_verdict(ours / theirs, "x", target);
}

void print_figure(const char* measure, double value, const char* unit, Target target) {
  printf("| %s | |", measure);
  print_verdict(value, unit, target);
}

void print_losses(const char* measure, double count) {
  printf("| %s | | | %.0f | 0%s | |\n", measure, count, count > 0 ? " **missed**" : "");
  has_missed |= count > 0;
}

int exit_status(void) {
  return has_missed;
}

void give_up(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  fflush(stdout);
  fprintf(stderr, "%s: ", program_invocation_short_name);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
  _Exit(2);
}

const char* worded(const char* format, ...) {
  static char text[256];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  return text;
}
