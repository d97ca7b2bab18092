// The bytes of an hs:ConstantQColumn: one column of the constant-Q spectrogram.
//
// It holds the mean power of the message's span, and the message's position is the middle of that
// span. Every taper ends there, so a low note shows constant_q_seconds() / 2 later than a high one.
#pragma once

#include "plugin/protocol/log_axis.h"

#include <stddef.h>

/// Only `axis.count` levels are sent.
typedef struct {
  LogAxis axis;
  uint32_t resolution;
  CoarseLevel levels[LOG_AXIS_MAX_POINTS];
} ConstantQColumn;

/// Both are [thread-safe]. The reader returns false for bytes that are no such column.
size_t constant_q_column_size(const ConstantQColumn* column);
bool constant_q_column_read(const void* bytes, size_t size, ConstantQColumn* column);
