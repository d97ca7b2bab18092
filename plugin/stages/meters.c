// Level, strongest partial, octave bands and quantisation SNR, of the newest frame alone.
#include "plugin/dsp/samples.h"
#include "plugin/stages/frame_jobs.h"

typedef struct {
  bool is_silent; ///< It then has no job
  uint32_t job;
} Share;

static void need(const Plan* plan, Needs* needs) {
  shape_set_add(needs->shapes, frame_job(plan, JOB_METERS).shape);
}

static void reset(void* state, StageContext* context, ResetReason reason) {
  (void)state;
  if (reason == RESET_UNWANTED) {
    context->readings.meters = meters_of_silence();
  }
}

static void add_load(const void* state, const Plan* plan, uint32_t length, BatchLoad* load) {
  (void)state;
  (void)length;
  frame_jobs_add_load(plan, JOB_METERS, 0, load);
}

static void gather(void* state, StageContext* context, const Turn* turn) {
  (void)state;
  if (!turn->frame_count) {
    return;
  }
  const Plan* const plan = &context->plan;
  Batch* const batch = turn->batch;
  Job job = frame_job(plan, JOB_METERS);
  stage_upload(context, turn->first_frame + (turn->frame_count - 1) * plan->settings.hop_samples,
               job.shape.size, batch, &job);
  Share* const share = turn->share;
  *share =
      (Share){samples_are_zero(&batch->samples[job.input], plan->channel_count * job.shape.size),
              batch->load.jobs};
  if (!share->is_silent) {
    batch_add_job(batch, job);
  }
}

static void deliver(void* state, StageContext* context, const Turn* turn) {
  (void)state;
  const Share* const share = turn->share;
  if (turn->frame_count && share->is_silent) {
    context->readings.meters = meters_of_silence();
  } else if (turn->frame_count) {
    const Job* const job = &turn->batch->jobs[share->job];
    context->readings.meters = meters_read(job, (const MeterSums*)&turn->results[job->output]);
  }
}

const Stage METERS_STAGE = {.share_size = sizeof(Share),
                            .need = need,
                            .reset = reset,
                            .add_load = add_load,
                            .gather = gather,
                            .deliver = deliver};
