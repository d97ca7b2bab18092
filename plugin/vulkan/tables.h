// The constant data that shaders read: twiddles, and then the jobs' tables.
#pragma once

#include "plugin/jobs/tables.h"

#include <stddef.h>

/// The circle of each power of two S starts at pair S. Autocorrelation needs twice the frame.
enum { TWIDDLE_TABLE_SIZE = 2 * 4 * MAX_FFT_SIZE };

static inline size_t tables_bytes(const TableLayout* layout) {
  return (TWIDDLE_TABLE_SIZE + layout->count) * sizeof(float);
}

/// `tables` starts as zeros, and is read as well as written.
void tables_fill(const TableLayout* layout, float* tables);
