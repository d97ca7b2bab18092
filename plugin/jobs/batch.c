#include "plugin/jobs/batch.h"

void batch_load_add(BatchLoad* load, JobShape shape, uint32_t count) {
  load->jobs += count;
  load->results += count * aligned_floats(job_result_count(shape));
  load->scratch += count * job_scratch_count(shape);
}

bool batch_has_room(const Batch* batch, const BatchLoad* more) {
  const BatchLoad* const load = &batch->load;
  return load->jobs + more->jobs <= BATCH_MAX_JOBS &&
         load->samples + more->samples <= BATCH_MAX_SAMPLES &&
         load->results + more->results <= BATCH_MAX_RESULTS &&
         load->scratch + more->scratch <= BATCH_MAX_SCRATCH;
}

uint32_t batch_reserve_samples(Batch* batch, uint32_t count) {
  const uint32_t start = batch->load.samples;
  batch->load.samples += count + count % 2;
  return start;
}

uint32_t batch_add_job(Batch* batch, Job job) {
  job.output = batch->load.results;
  batch->jobs[batch->load.jobs] = job;
  batch->load.jobs += 1;
  batch->load.results += aligned_floats(job_own_result_count(&job));
  batch->load.scratch += job_scratch_count(job.shape);
  return job.output;
}
