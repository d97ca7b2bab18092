#include "plugin/protocol/curves.h"

#include <string.h>

size_t curves_size(const Curves* curves) {
  return offsetof(Curves, levels) + sizeof(FineLevel) * curves->curve_count * curves->axis.count;
}

bool curves_read(const void* bytes, size_t size, Curves* curves) {
  if (size < offsetof(Curves, levels) || size > sizeof *curves) {
    return false;
  }
  memcpy(curves, bytes, size);
  return log_axis_is_valid(curves->axis) && curves->resolution > 0 && isfinite(curves->level_db) &&
         (curves->curve_count == 1 || curves->curve_count == CURVE_COUNT) &&
         size == curves_size(curves);
}
