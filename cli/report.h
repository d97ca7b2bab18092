// What the command says on standard error.
#pragma once

#include <stdbool.h>

/// Prints "hopscope: SUBJECT: TEXT" as one line, whatever bytes they hold. `subject` may be NULL.
/// Returns false, for a caller that is failing.
__attribute__((format(printf, 2, 3))) bool report(const char* subject, const char* format, ...);

/// Reports errno.
bool report_errno(const char* subject);

/// Reports a failed write and returns false.
bool flush_standard_output(void);

/// Shows how far a file has come, if standard error is a terminal. `total_seconds` is 0 if unknown.
void report_progress(double done_seconds, double total_seconds);
void report_progress_end(void);

/// Returns `allocated`, or ends the program if that is NULL.
__attribute__((returns_nonnull)) void* or_exit(void* allocated);

/// The formatted text, for free().
__attribute__((format(printf, 1, 2), returns_nonnull)) char* formatted(const char* format, ...);
