// Files for data that has to wait and may be too large for memory.
#pragma once

#include <stdbool.h>
#include <stddef.h>

/// $TMPDIR, or else /var/tmp, since /tmp is often held in memory.
const char* scratch_folder(void);

// These set errno when they fail.

/// A descriptor of a new file that has no name, or -1.
int scratch_open(void);

bool write_all(int to, const void* bytes, size_t size);

/// False also if the input ends first.
bool read_all(int from, void* bytes, size_t size);

/// Copies from the current position to the end.
bool copy_all(int from, int to);
