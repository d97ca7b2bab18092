#include "plugin/vulkan/commands.h"

#include "plugin/vulkan/tables.h"

#include <string.h>

typedef struct {
  VkPipelineStageFlags stage;
  VkAccessFlags access;
} Use;

static const Use COPY_WRITES = {VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT};
static const Use SHADER_WRITES = {VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_ACCESS_SHADER_WRITE_BIT};
static const Use SHADER_WORKS = {VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT,
                                 VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_SHADER_WRITE_BIT};
static const Use HOST_READS = {VK_PIPELINE_STAGE_HOST_BIT, VK_ACCESS_HOST_READ_BIT};

static void barrier(Device* device, const Lane* lane, Use before, Use after) {
  const VkMemoryBarrier memory = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                  .srcAccessMask = before.access,
                                  .dstAccessMask = after.access};
  device->vk.CmdPipelineBarrier(lane->commands, before.stage, after.stage, 0, 1, &memory, 0, NULL,
                                0, NULL);
}

void commands_copy(Device* device, const Lane* lane, const Buffer* from, const Buffer* to,
                   const Span* spans, uint32_t count) {
  for (const Span* span = spans; span < &spans[count]; ++span) {
    if (span->size) {
      device->vk.CmdCopyBuffer(lane->commands, from->handle, to->handle, 1,
                               &(VkBufferCopy){span->offset, span->offset, span->size});
    }
  }
  barrier(device, lane, COPY_WRITES, SHADER_WORKS);
}

static DeviceJob device_job(const Kernels* kernels, const Job* job, uint32_t scratch) {
  DeviceJob out = {.left = job->input,
                   .right = job->right,
                   .result = job->output,
                   .scratch = scratch,
                   .table = TWIDDLE_TABLE_SIZE + table_start(&kernels->tables, job->shape)};
  memcpy(out.parameters, job->words, sizeof out.parameters);
  return out;
}

/// Sorts the jobs by shape, so that those of all instances share their dispatches.
static void upload_jobs(const Kernels* kernels, const Batch* batch, DeviceJob* jobs,
                        JobRange ranges[JOB_SHAPE_COUNT]) {
  const Job* const end = &batch->jobs[batch->load.jobs];
  uint32_t counts[JOB_SHAPE_COUNT] = {0};
  for (const Job* job = batch->jobs; job < end; ++job) {
    ++counts[job_shape_index(job->shape)];
  }
  for (uint32_t shape = 0, first = 0; shape < JOB_SHAPE_COUNT; first += counts[shape++]) {
    ranges[shape] = (JobRange){first, 0};
  }
  uint32_t scratch = 0;
  for (const Job* job = batch->jobs; job < end; ++job) {
    JobRange* const range = &ranges[job_shape_index(job->shape)];
    jobs[range->first_job + range->job_count++] = device_job(kernels, job, scratch);
    scratch += job_scratch_count(job->shape);
  }
}

static void dispatch(Device* device, const Kernels* kernels, const Lane* lane, const Kernel* kernel,
                     const JobRange* range) {
  const Vulkan* const vk = &device->vk;
  const uint32_t groups = (range->job_count + kernel->jobs_in_group - 1) / kernel->jobs_in_group;
  vk->CmdBindPipeline(lane->commands, VK_PIPELINE_BIND_POINT_COMPUTE, kernel->pipeline);
  vk->CmdPushConstants(lane->commands, kernels->layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                       sizeof *range, range);
  vk->CmdDispatch(lane->commands, groups, kernel->groups_in_job, 1);
}

bool commands_upload(Device* device, const Kernels* kernels, Lane* lane, const Batch* batch,
                     JobRange ranges[JOB_SHAPE_COUNT]) {
  LaneInput* const input = lane->upload.mapped;
  const Span jobs = {offsetof(LaneInput, jobs), batch->load.jobs * sizeof(DeviceJob)};
  const Span samples = {offsetof(LaneInput, samples), batch->load.samples * sizeof(float)};
  upload_jobs(kernels, batch, input->jobs, ranges);
  memcpy(input->samples, batch->samples, samples.size);
  lane->result_bytes = batch->load.results * sizeof(float);
  if (lane->input.handle) {
    commands_copy(device, lane, &lane->upload, &lane->input, (Span[]){jobs, samples}, 2);
  }
  return buffer_flush(device, &lane->upload, jobs) && buffer_flush(device, &lane->upload, samples);
}

void commands_compute(Device* device, const Kernels* kernels, const Lane* lane,
                      const JobRange ranges[JOB_SHAPE_COUNT]) {
  device->vk.CmdBindDescriptorSets(lane->commands, VK_PIPELINE_BIND_POINT_COMPUTE, kernels->layout,
                                   0, 1, &lane->descriptors, 0, NULL);
  for (int pass = 0; pass < PASS_COUNT; ++pass) {
    for (int shape = 0; shape < JOB_SHAPE_COUNT; ++shape) {
      if (ranges[shape].job_count && kernels->of_shape[shape][pass].pipeline) {
        dispatch(device, kernels, lane, &kernels->of_shape[shape][pass], &ranges[shape]);
        // The layers that check for hazards see whole buffers, so each dispatch is kept apart.
        barrier(device, lane, SHADER_WRITES, SHADER_WORKS);
      }
    }
  }
  barrier(device, lane, SHADER_WRITES, HOST_READS);
}
