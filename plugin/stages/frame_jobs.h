// What the stages that work on STFT frames share.
#pragma once

#include "plugin/stages/stage.h"

/// A share for one job on each frame of a turn.
typedef struct {
  uint32_t first_job;
} FrameJobs;

/// A job of this kind under the plan's size, taper and source, with no audio yet.
Job frame_job(const Plan* plan, JobKind kind);

/// For a job of this kind on every frame, whose results go out as a message or are as costly.
void frame_jobs_need(const Plan* plan, JobKind kind, Needs* needs);
void frame_jobs_add_load(const Plan* plan, JobKind kind, uint32_t length, BatchLoad* load);
void frame_jobs_gather(const StageContext* context, JobKind kind, const Turn* turn);

/// The turn's frame `index`, with its results as `plane_count` planes of `length`.
FrameMessage frame_jobs_result(const Plan* plan, const Turn* turn, uint32_t index,
                               uint32_t plane_count, uint32_t length);
