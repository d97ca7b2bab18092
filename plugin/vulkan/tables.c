#include "plugin/vulkan/tables.h"

#include <math.h>

void tables_fill(const TableLayout* layout, float* tables) {
  for (size_t size = 1; size <= 2 * MAX_FFT_SIZE; size *= 2) {
    for (size_t k = 0; k < size; ++k) {
      const double angle = -2 * M_PI * (double)k / (double)size;
      tables[2 * (size + k)] = (float)cos(angle);
      tables[2 * (size + k) + 1] = (float)sin(angle);
    }
  }
  ShapeSet filled = {0};
  for (uint32_t index = 0; index < JOB_SHAPE_COUNT; ++index) {
    tables_fill_for(layout, job_shape_at(index), &filled, &tables[TWIDDLE_TABLE_SIZE]);
  }
}
