// What the kinds of job on a tapered frame have in common.
#pragma once

#include "plugin/dsp/taper.h"
#include "plugin/jobs/job_type.h"

/// Every form of every taper.
extern const JobTable TAPER_TABLE;

static inline uint32_t taper_start(TaperShape taper, TaperForm form, uint32_t size) {
  return ((uint32_t)taper * FORM_COUNT + (uint32_t)form) * size;
}

static inline uint32_t bin_count(uint32_t size) {
  return size / 2 + 1;
}

/// As JobType.make_example.
void tapered_make_example(Job* job, uint32_t variant, Batch* batch);
