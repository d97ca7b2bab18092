// The autocorrelation of the newest audio, now and then, for a window.
#include "plugin/stages/stage.h"

#include <math.h>

enum { CURVES_A_SECOND = 30 };
/// Holds two periods of the lowest default pitch.
#define CURVE_SECONDS 0.08

typedef struct {
  bool is_due;
  uint32_t results;
} Share;

static JobShape shape_of(const Plan* plan) {
  uint32_t size = MIN_FFT_SIZE;
  while (size < CURVE_SECONDS * plan->sample_rate && size < MAX_FFT_SIZE) {
    size *= 2;
  }
  return (JobShape){JOB_AUTOCORRELATION, size, plan->channel_count == 2};
}

static void need(const Plan* plan, Needs* needs) {
  shape_set_add(needs->shapes, shape_of(plan));
}

static void add_load(const void* state, const Plan* plan, uint32_t length, BatchLoad* load) {
  (void)state;
  (void)length;
  load->samples += MAX_CHANNELS * shape_of(plan).size;
  batch_load_add(load, shape_of(plan), 1);
}

static void gather(void* state, StageContext* context, const Turn* turn) {
  (void)state;
  Share* const share = turn->share;
  const int64_t period = (int64_t)(context->plan.sample_rate / CURVES_A_SECOND);
  share->is_due = turn->end / period != turn->start / period;
  if (share->is_due) {
    Job job = {.shape = shape_of(&context->plan)};
    stage_upload(context, turn->end - job.shape.size, job.shape.size, turn->batch, &job);
    share->results = batch_add_job(turn->batch, job);
  }
}

static void deliver(void* state, StageContext* context, const Turn* turn) {
  (void)state;
  const Share* const share = turn->share;
  if (!share->is_due) {
    return;
  }
  const float* const lags = &turn->results[share->results];
  const uint32_t lag_count = shape_of(&context->plan).size / 2;
  const uint32_t count = lag_count < DISPLAY_MAX_LAGS ? lag_count : DISPLAY_MAX_LAGS;
  const uint32_t span = lag_count / count;
  const float scale = lags[0] > 1e-20F ? DISPLAY_LAG_FULL_SCALE / lags[0] : 0;
  int8_t points[DISPLAY_MAX_LAGS];
  for (uint32_t i = 0; i < count; ++i) {
    points[i] = (int8_t)lrintf(lags[i * span] * scale);
  }
  const int64_t middle = turn->end > lag_count ? turn->end - lag_count : 0;
  const DisplayMessage curve = {middle, (float)context->plan.sample_rate, (int32_t)span,
                                .bytes = {points, count}};
  stage_send(context, &(Message){MESSAGE_LAG_CURVE, .display = curve});
}

const Stage LAG_CURVE_STAGE = {.share_size = sizeof(Share),
                               .need = need,
                               .add_load = add_load,
                               .gather = gather,
                               .deliver = deliver};
