// Lays the constant tables of all kinds and sizes out in one array, the same on both back ends.
#pragma once

#include "plugin/jobs/job.h"

typedef struct {
  uint32_t start[JOB_KIND_COUNT][FFT_SIZE_COUNT];
  uint32_t count; ///< Floats in all
} TableLayout;

TableLayout table_layout(void);

static inline uint32_t table_start(const TableLayout* layout, JobShape shape) {
  return layout->start[shape.kind][fft_size_index(shape.size)];
}

/// Fills the part of `tables` that a shape reads, unless `filled` says that it has been.
/// Both start as zeros.
void tables_fill_for(const TableLayout* layout, JobShape shape, ShapeSet* filled, float* tables);
