// The largest sample and the loudness readings, steadily, for a window.
#include "plugin/dsp/samples.h"
#include "plugin/stages/slices.h"

#include <math.h>

#define PERIOD_SECONDS 0.05

typedef struct {
  float peak; ///< Since the last message
} Levels;

static void reset(void* state, StageContext* context, ResetReason reason) {
  (void)context;
  if (reason != RESET_SETTINGS) {
    *(Levels*)state = (Levels){0};
  }
}

static void send(StageContext* context, int64_t position, float peak) {
  const LoudnessReading* const loudness = &context->readings.loudness;
  const LevelsMessage levels = {position,
                                decibels_of_power((double)peak * peak),
                                loudness->momentary_lufs,
                                loudness->short_lufs,
                                loudness->integrated_lufs,
                                loudness->range_lu,
                                loudness->true_peak_db,
                                loudness->seconds,
                                loudness->has_skipped};
  stage_send(context, &(Message){MESSAGE_LEVELS, .levels = levels});
}

static void gather(void* state, StageContext* context, const Turn* turn) {
  Levels* const levels = state;
  float* const samples = turn->scratch->channels[0];
  FOR_EACH_SLICE(slice, turn, (int64_t)(PERIOD_SECONDS * context->plan.sample_rate)) {
    for (uint32_t input = 0; input < context->plan.input_count; ++input) {
      stage_read_input(context, input, slice.start, slice.count, samples);
      levels->peak = fmaxf(levels->peak, samples_peak(samples, slice.count));
    }
    if (slice.completes_period) {
      send(context, slice.start + slice.count, levels->peak);
      levels->peak = 0;
    }
  }
}

const Stage LEVELS_STAGE = {.state_size = sizeof(Levels), .reset = reset, .gather = gather};
