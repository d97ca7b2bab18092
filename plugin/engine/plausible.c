#include "plugin/engine/plausible.h"

/// The largest samples that are analysed give sums far below this.
#define LARGEST_SUM 1e24F

static bool is_within(float value, float lowest, float highest) {
  return value >= lowest && value <= highest; // False for NaN
}

static bool sums_are_plausible(const float* sums, uint32_t count) {
  bool plausible = true;
  for (uint32_t i = 0; i < count; ++i) {
    plausible &= is_within(sums[i], 0, LARGEST_SUM);
  }
  return plausible;
}

static bool periods_are_plausible(const Periods* found) {
  bool plausible = is_within(found->count, 0, MAX_PERIODS);
  for (uint32_t i = 0; plausible && i < (uint32_t)found->count; ++i) {
    plausible = is_within(found->peaks[i].lag, 1, PERIODS_LAG_LIMIT) &&
                is_within(found->peaks[i].height, -LARGEST_SUM, LARGEST_SUM);
  }
  return plausible;
}

bool results_are_plausible(const Batch* batch, const float* results) {
  for (const Job* job = batch->jobs; job < &batch->jobs[batch->load.jobs]; ++job) {
    const float* const own = &results[job->output];
    if ((job->shape.kind == JOB_METERS && !sums_are_plausible(own, job_result_count(job->shape))) ||
        (job->shape.kind == JOB_PERIODS && !periods_are_plausible((const Periods*)own))) {
      return false;
    }
  }
  return true;
}
