#include "plugin/vulkan/tables.h"

#include <math.h>
#include <stddef.h>

void tables_fill(float* tables) {
  for (size_t size = 1; size <= 2 * MAX_FFT_SIZE; size *= 2) {
    for (size_t k = 0; k < size; ++k) {
      const double angle = -2 * M_PI * (double)k / (double)size;
      tables[2 * (size + k)] = (float)cos(angle);
      tables[2 * (size + k) + 1] = (float)sin(angle);
    }
  }
  for (uint32_t size = MIN_FFT_SIZE; size <= MAX_FFT_SIZE; size *= 2) {
    for (TaperShape shape = 0; shape < TAPER_COUNT; ++shape) {
      taper_fill(shape, size, &tables[TWIDDLE_TABLE_SIZE + taper_table_offset(shape, size)]);
    }
  }
}
