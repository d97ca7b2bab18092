// The spectrum of every frame, in as much detail as anyone reads.
#include "plugin/stages/spectra.h"

#include "plugin/stages/frame_jobs.h"

static const struct {
  JobKind kind;
  uint32_t plane_count;
} DETAILS[] = {
    [SPECTRUM_MAGNITUDE] = {JOB_MAGNITUDE, 1},
    [SPECTRUM_PHASE] = {JOB_PHASE, 2},
    [SPECTRUM_REASSIGNED] = {JOB_REASSIGNED, 4},
};

static JobKind kind_of(const Plan* plan) {
  return plan->stages & BIT(STAGE_COLUMNS) ? JOB_REASSIGNED
                                           : DETAILS[plan->settings.send_spectrum].kind;
}

static void need(const Plan* plan, Needs* needs) {
  frame_jobs_need(plan, kind_of(plan), needs);
}

static void add_load(const void* state, const Plan* plan, uint32_t length, BatchLoad* load) {
  (void)state;
  frame_jobs_add_load(plan, kind_of(plan), length, load);
}

static void gather(void* state, StageContext* context, const Turn* turn) {
  (void)state;
  frame_jobs_gather(context, kind_of(&context->plan), turn);
}

static FrameMessage frame_of(const Plan* plan, const Turn* turn, uint32_t index,
                             SpectrumDetail detail) {
  return frame_jobs_result(plan, turn, index, DETAILS[detail].plane_count,
                           plan->settings.fft_size / 2 + 1);
}

static void deliver(void* state, StageContext* context, const Turn* turn) {
  const Plan* const plan = &context->plan;
  *(Turn*)state = *turn;
  for (uint32_t i = 0; plan_sends(plan, MESSAGE_SPECTRUM) && i < turn->frame_count; ++i) {
    stage_send(context, &(Message){MESSAGE_SPECTRUM,
                                   .frame = frame_of(plan, turn, i, plan->settings.send_spectrum)});
  }
}

FrameMessage spectra_frame(const StageContext* context, uint32_t index) {
  return frame_of(&context->plan, context->states[STAGE_SPECTRA], index, SPECTRUM_REASSIGNED);
}

const Stage SPECTRA_STAGE = {.state_size = sizeof(Turn),
                             .share_size = sizeof(FrameJobs),
                             .need = need,
                             .add_load = add_load,
                             .gather = gather,
                             .deliver = deliver};
