#include "plugin/stages/frame_jobs.h"

Job frame_job(const Plan* plan, JobKind kind) {
  const Settings* const settings = &plan->settings;
  return (Job){.shape = {kind, settings->fft_size, plan->channel_count == 2},
               .frame = {.taper = settings->taper,
                         .bin_hz = (float)(plan->sample_rate / settings->fft_size),
                         .quant_bits = settings->quant_bits}};
}

void frame_jobs_need(const Plan* plan, JobKind kind, Needs* needs) {
  const JobShape shape = frame_job(plan, kind).shape;
  shape_set_add(needs->shapes, shape);
  needs->bytes_a_sample =
      (double)sizeof(float) * (job_result_count(shape) + 32) / plan->settings.hop_samples;
}

void frame_jobs_add_load(const Plan* plan, JobKind kind, uint32_t length, BatchLoad* load) {
  load->samples += MAX_CHANNELS * (length + plan->settings.fft_size);
  batch_load_add(load, frame_job(plan, kind).shape, length / plan->settings.hop_samples + 1);
}

void frame_jobs_gather(const StageContext* context, JobKind kind, const Turn* turn) {
  const Settings* const settings = &context->plan.settings;
  *(FrameJobs*)turn->share = (FrameJobs){turn->batch->load.jobs};
  if (!turn->frame_count) {
    return;
  }
  Job job = frame_job(&context->plan, kind);
  stage_upload(context, turn->first_frame,
               (turn->frame_count - 1) * settings->hop_samples + settings->fft_size, turn->batch,
               &job);
  for (uint32_t frame = 0; frame < turn->frame_count; ++frame) {
    batch_add_job(turn->batch, job);
    job.input += settings->hop_samples;
    job.right += settings->hop_samples;
  }
}

FrameMessage frame_jobs_result(const Plan* plan, const Turn* turn, uint32_t index,
                               uint32_t plane_count, uint32_t length) {
  const Job* const job = &turn->batch->jobs[((const FrameJobs*)turn->share)->first_job + index];
  FrameMessage frame = {.position = turn->first_frame + index * plan->settings.hop_samples,
                        .sample_rate = (float)plan->sample_rate,
                        .fft_size = (int32_t)plan->settings.fft_size};
  for (uint32_t plane = 0; plane < plane_count; ++plane) {
    frame.planes[plane] = (Floats){&turn->results[job->output + plane * length], length};
  }
  return frame;
}
