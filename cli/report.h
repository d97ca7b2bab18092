// What the command says on standard error.
#pragma once

#include <stdbool.h>
#include <stdio.h>

/// Prints "hopscope: SUBJECT: TEXT" as one line, whatever bytes they hold. `subject` may be NULL.
/// Returns false, for a caller that is failing.
__attribute__((format(printf, 2, 3))) bool report(const char* subject, const char* format, ...);

/// Reports errno.
bool report_errno(const char* subject);

/// Reports a failed write and returns false.
bool flush_standard_output(void);

/// Sends reports to `stream` until it is called with NULL.
void report_divert(FILE* stream);

/// The subject and the text of the newest report.
const char* report_last(void);

/// Returns `allocated`, or ends the program if that is NULL.
__attribute__((returns_nonnull)) void* or_exit(void* allocated);

/// `items`, with room for one more than `count`. It may be NULL if that is 0.
__attribute__((returns_nonnull)) void* grown(void* items, size_t count, size_t item_size);

/// The formatted text, for free().
__attribute__((format(printf, 1, 2), returns_nonnull)) char* formatted(const char* format, ...);
