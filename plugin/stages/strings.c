// The pitch of each string that a window names, from the last second, eight times a second.
#include "plugin/dsp/resampler.h"
#include "plugin/pitch/strum.h"
#include "plugin/stages/stage.h"

#include <math.h>
#include <string.h>

/// Samples at PITCH_RATE between readings. No turn is longer.
enum { PERIOD = STRUM_SPECTRUM_SIZE / 8 };

typedef struct {
  Resampler resampler;
  uint32_t channel_count;
  int64_t next; ///< The next sample at PITCH_RATE
  float rings[MAX_CHANNELS][STRUM_SPECTRUM_SIZE];
} Strings;

typedef struct {
  int64_t end; ///< Of the frame that is due, at PITCH_RATE, or 0
  uint32_t results;
} Share;

static JobShape shape_of(const Plan* plan) {
  return (JobShape){JOB_MAGNITUDE, STRUM_SPECTRUM_SIZE, plan->channel_count == 2};
}

static void need(const Plan* plan, Needs* needs) {
  shape_set_add(needs->shapes, shape_of(plan));
  needs->longest_turn =
      (uint32_t)fmin(needs->longest_turn, (PERIOD - 2) * plan->sample_rate / PITCH_RATE);
}

static bool open_resampler(void* state, const StageContext* context) {
  resampler_init(&((Strings*)state)->resampler, context->plan.sample_rate, PITCH_RATE);
  return true;
}

static void reset(void* state, StageContext* context, ResetReason reason) {
  Strings* const strings = state;
  if (reason != RESET_SETTINGS || strings->channel_count != context->plan.channel_count) {
    strings->channel_count = context->plan.channel_count;
    strings->next = resampler_outputs_before(&strings->resampler, context->cursor);
    memset(strings->rings, 0, strings->channel_count * sizeof *strings->rings);
  }
}

static void add_load(const void* state, const Plan* plan, uint32_t length, BatchLoad* load) {
  (void)state;
  (void)length;
  load->samples += plan->channel_count * STRUM_SPECTRUM_SIZE;
  batch_load_add(load, shape_of(plan), 1);
}

/// Adds a job for all that the rings hold.
static uint32_t add_frame(const Strings* strings, const Plan* plan, Batch* batch) {
  const size_t oldest = (size_t)(strings->next % STRUM_SPECTRUM_SIZE);
  const size_t rest = STRUM_SPECTRUM_SIZE - oldest;
  Job job = {.shape = shape_of(plan), .frame.taper = TAPER_PERIODIC_HANN};
  job.input = batch_reserve_samples(batch, strings->channel_count * STRUM_SPECTRUM_SIZE);
  job.right = job.input + STRUM_SPECTRUM_SIZE;
  for (uint32_t c = 0; c < strings->channel_count; ++c) {
    float* const frame = &batch->samples[c ? job.right : job.input];
    memcpy(frame, &strings->rings[c][oldest], rest * sizeof(float));
    memcpy(&frame[rest], strings->rings[c], oldest * sizeof(float));
  }
  return batch_add_job(batch, job);
}

static void gather(void* state, StageContext* context, const Turn* turn) {
  Strings* const strings = state;
  Share* const share = turn->share;
  const int64_t first = turn->start - strings->resampler.taps;
  const int64_t ready = resampler_outputs_before(&strings->resampler, turn->end);
  stage_read_source(context, first, (uint32_t)(turn->end - first), turn->scratch->channels[0],
                    turn->scratch->channels[1]);
  share->end = 0;
  while (strings->next < ready) {
    const int64_t due = (strings->next / PERIOD + 1) * PERIOD;
    const int64_t end = due < ready ? due : ready;
    for (uint32_t c = 0; c < strings->channel_count; ++c) {
      resampler_run(&strings->resampler, turn->scratch->channels[c], first, strings->next,
                    (uint32_t)(end - strings->next),
                    &strings->rings[c][strings->next % STRUM_SPECTRUM_SIZE]);
    }
    strings->next = end;
    if (end == due) {
      *share = (Share){end, add_frame(strings, &context->plan, turn->batch)};
    }
  }
}

static void deliver(void* state, StageContext* context, const Turn* turn) {
  const Share* const share = turn->share;
  if (share->end == 0) {
    return;
  }
  const Settings* const settings = &context->plan.settings;
  const uint32_t count = settings->wishes.string_count;
  StringReading readings[DISPLAY_MAX_STRINGS];
  for (uint32_t i = 0; i < count; ++i) {
    readings[i] = (StringReading){.wanted_hz = settings->wishes.strings_hz[i]};
  }
  strum_find(&turn->results[share->results], settings->pitch_limits.gate_db, readings, count);
  const double step = ((const Strings*)state)->resampler.step;
  const DisplayMessage message = {(int64_t)((double)share->end * step),
                                  (float)context->plan.sample_rate, (int32_t)(PERIOD * step),
                                  .bytes = {readings, count * (uint32_t)sizeof *readings}};
  stage_send(context, &(Message){MESSAGE_STRINGS, .display = message});
}

const Stage STRINGS_STAGE = {.state_size = sizeof(Strings),
                             .share_size = sizeof(Share),
                             .need = need,
                             .open = open_resampler,
                             .reset = reset,
                             .add_load = add_load,
                             .gather = gather,
                             .deliver = deliver};
