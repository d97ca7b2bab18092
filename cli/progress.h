// How far the work has come, on standard error if that is a terminal.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Whether progress_begin() would show anything.
bool progress_is_seen(void);

/// Work is measured in bytes of input. Workers that start later add to the same count.
void progress_begin(size_t file_count, int64_t total_bytes);

/// The file that this process turns to; 0 bytes when it has finished with one.
void progress_set_file(int64_t bytes);

/// `total_seconds` is 0 if unknown.
void progress_within_file(double done_seconds, double total_seconds);

// These do nothing in a worker.

/// Brings the line up to date, if that is due.
void progress_show(void);
void progress_count_file(void);

/// Makes way for other text.
void progress_wipe(void);
