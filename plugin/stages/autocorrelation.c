// The autocorrelation of every frame.
#include "plugin/stages/frame_jobs.h"

static void need(const Plan* plan, Needs* needs) {
  frame_jobs_need(plan, JOB_AUTOCORRELATION, needs);
}

static void add_load(const void* state, const Plan* plan, uint32_t length, BatchLoad* load) {
  (void)state;
  frame_jobs_add_load(plan, JOB_AUTOCORRELATION, length, load);
}

static void gather(void* state, StageContext* context, const Turn* turn) {
  (void)state;
  frame_jobs_gather(context, JOB_AUTOCORRELATION, turn);
}

static void deliver(void* state, StageContext* context, const Turn* turn) {
  (void)state;
  const uint32_t lags = context->plan.settings.fft_size / 2;
  for (uint32_t i = 0; i < turn->frame_count; ++i) {
    stage_send(context, &(Message){MESSAGE_AUTOCORRELATION,
                                   .frame = frame_jobs_result(&context->plan, turn, i, 1, lags)});
  }
}

const Stage AUTOCORRELATION_STAGE = {.share_size = sizeof(FrameJobs),
                                     .need = need,
                                     .add_load = add_load,
                                     .gather = gather,
                                     .deliver = deliver};
