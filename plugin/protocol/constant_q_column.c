#include "plugin/protocol/constant_q_column.h"

#include <string.h>

size_t constant_q_column_size(const ConstantQColumn* column) {
  return offsetof(ConstantQColumn, levels) + column->axis.count * sizeof(CoarseLevel);
}

bool constant_q_column_read(const void* bytes, size_t size, ConstantQColumn* column) {
  if (size < offsetof(ConstantQColumn, levels) || size > sizeof *column) {
    return false;
  }
  memcpy(column, bytes, size);
  return log_axis_is_valid(column->axis) && column->resolution > 0 &&
         size == constant_q_column_size(column);
}
