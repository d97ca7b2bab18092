// Clocks, interleaved rounds and the rows of the table that the benchmarks print.
#pragma once

#include <stdbool.h>
#include <stddef.h>

double wall_seconds(void);
double thread_seconds(void);
/// Of all threads, a Vulkan driver's included.
double process_seconds(void);
void sleep_until(double wall);

/// Holds this thread, and those that it starts from now on, to so many of the allowed cores.
void pin_to_cores(int count);

/// Sorts `values`. A `fraction` of 0.5 gives the median.
double quantile(double* values, size_t count, double fraction);

typedef struct {
  double (*measure)(void* context);
  void* context;
  double median;
} Side;

static inline Side side_of(double (*measure)(void* context), void* context) {
  return (Side){measure, context, 0};
}

/// Measures the sides in turn, round after round, so that a drifting machine slows all alike.
/// One more round goes first and does not count.
void interleave(Side* sides, size_t side_count, size_t rounds);

/// Upper limits; 0 where there is none.
typedef struct {
  double required;
  double aim;
} Target;

/// Starts a Markdown table of the rows below.
void print_table_head(const char* title);

/// Judges `ours / theirs`. Both are in seconds.
void print_ratio(const char* measure, double ours, const char* peer, double theirs, Target target);

void print_figure(const char* measure, double value, const char* unit, Target target);

/// For what must be 0.
void print_losses(const char* measure, double count);

/// 1 if a required figure was missed, else 0.
int exit_status(void);

__attribute__((noreturn, format(printf, 1, 2))) void give_up(const char* format, ...);

/// Gives room for a row's name, which lasts until the next call.
__attribute__((format(printf, 1, 2))) const char* worded(const char* format, ...);
