#include "plugin/engine/plausible.h"

#include "plugin/jobs/job_type.h"

bool results_are_plausible(const Batch* batch, const float* results) {
  for (const Job* job = batch->jobs; job < &batch->jobs[batch->load.jobs]; ++job) {
    const JobType* const type = job_type(job->shape.kind);
    if (type->is_plausible && !type->is_plausible(job, &results[job->output])) {
      return false;
    }
  }
  return true;
}
