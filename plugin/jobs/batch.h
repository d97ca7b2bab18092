// The work that a back end does: a list of independent jobs on one array of samples.
//
// Back ends keep nothing from one batch to the next, so a batch that fails on one is simply run
// on the other. shaders/job.glsl mirrors these layouts.
#pragma once

#include "plugin/jobs/job.h"

enum {
  BATCH_MAX_JOBS = 4096,
  BATCH_MAX_SAMPLES = 1 << 20,
  BATCH_MAX_RESULTS = 1 << 20,
  BATCH_MAX_SCRATCH = 1 << 20,
};

/// Amounts of each thing that a batch holds; all but `jobs` are in floats.
typedef struct {
  uint32_t jobs;
  uint32_t samples;
  uint32_t results;
  uint32_t scratch; ///< What shaders keep aside, as between two passes
} BatchLoad;

typedef struct {
  BatchLoad load;
  Job jobs[BATCH_MAX_JOBS];
  float samples[BATCH_MAX_SAMPLES];
} Batch;

/// Adds the most that `count` jobs of this shape can take to `load`.
void batch_load_add(BatchLoad* load, JobShape shape, uint32_t count);
bool batch_has_room(const Batch* batch, const BatchLoad* more);

/// These need the room to be there. Each returns where the samples or the results start.
/// Samples are reserved in pairs.
uint32_t batch_reserve_samples(Batch* batch, uint32_t count);
uint32_t batch_add_job(Batch* batch, Job job);
