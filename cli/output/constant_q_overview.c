#include "cli/output/constant_q_overview.h"

#include "cli/report.h"
#include "plugin/protocol/log_axis.h"

#include <stdlib.h>
#include <string.h>

enum { COLUMNS_PER_PIXEL = 2 };

struct ConstantQOverview {
  const Subject* subject;
  LogAxis axis;
  int64_t delays[LOG_AXIS_MAX_POINTS]; ///< In samples: from what a point shows to its position
  int span_bits;                       ///< A column spans 2 to this power of samples
  size_t capacity;
  ColumnSeries columns;
  CoarseLevel* levels; ///< Column after column
};

ConstantQOverview* constant_q_overview_new(const Subject* subject, unsigned width_px) {
  ConstantQOverview* const overview = or_exit(calloc(1, sizeof *overview));
  overview->subject = subject;
  overview->axis = log_axis_of_resolution(subject->resolution, subject->sample_rate);
  overview->span_bits = __builtin_ctz(subject->hop_samples);
  overview->capacity = COLUMNS_PER_PIXEL * width_px;
  overview->columns.items = or_exit(calloc(overview->capacity, sizeof(Column)));
  overview->levels = or_exit(calloc(overview->capacity, overview->axis.count));
  for (uint32_t point = 0; point < overview->axis.count; ++point) {
    const double seconds =
        constant_q_seconds(subject->resolution, log_axis_hz(overview->axis, point));
    overview->delays[point] =
        llround(fmax(seconds * subject->sample_rate, subject->hop_samples) / 2);
  }
  return overview;
}

void constant_q_overview_free(ConstantQOverview* overview) {
  if (overview) {
    free(overview->columns.items);
    free(overview->levels);
    free(overview);
  }
}

static CoarseLevel* levels_of(const ConstantQOverview* overview, size_t column) {
  return overview->levels + column * overview->axis.count;
}

static CoarseLevel louder(CoarseLevel one, CoarseLevel other) {
  return one > other ? one : other;
}

static void halve(ConstantQOverview* overview) {
  const size_t half = overview->capacity / 2;
  for (size_t column = 0; column < half; ++column) {
    for (uint32_t point = 0; point < overview->axis.count; ++point) {
      levels_of(overview, column)[point] = louder(levels_of(overview, 2 * column)[point],
                                                  levels_of(overview, 2 * column + 1)[point]);
    }
  }
  memset(levels_of(overview, half), 0, half * overview->axis.count);
  ++overview->span_bits;
}

void constant_q_overview_add(ConstantQOverview* overview, const ConstantQMessage* message) {
  const Floats levels_db = message->magnitude_db;
  while ((size_t)(message->position >> overview->span_bits) >= overview->capacity) {
    halve(overview);
  }
  overview->columns.count = (size_t)(message->position >> overview->span_bits);
  for (uint32_t point = 0; point < levels_db.count && point < overview->axis.count; ++point) {
    const int64_t position = message->position - overview->delays[point];
    const float steps = (levels_db.values[point] - COLUMN_FLOOR_DB) / COLUMN_STEP_DB + 0.5F;
    if (position >= 0 && steps > 0) {
      CoarseLevel* const level =
          levels_of(overview, (size_t)(position >> overview->span_bits)) + point;
      *level = louder(*level, (CoarseLevel)(steps < UINT8_MAX ? steps : UINT8_MAX));
    }
  }
}

ColumnSeries constant_q_overview_columns(ConstantQOverview* overview) {
  const double span_seconds = ldexp(1, overview->span_bits) / overview->subject->sample_rate;
  for (size_t i = 0; i < overview->columns.count; ++i) {
    overview->columns.items[i] = (Column){.seconds = ((double)i + 0.5) * span_seconds,
                                          .span_seconds = span_seconds,
                                          .bin_hz = LOG_AXIS_LOWEST_HZ,
                                          .cell_count = overview->axis.count,
                                          .per_octave = overview->axis.per_octave,
                                          .levels = levels_of(overview, i)};
  }
  return overview->columns;
}
