#include "plugin/jobs/tapered.h"

static uint32_t count_weights(uint32_t size) {
  return TAPER_COUNT * FORM_COUNT * size;
}

static void fill_weights(uint32_t size, float* table) {
  for (TaperShape taper = 0; taper < TAPER_COUNT; ++taper) {
    taper_fill(taper, size, &table[taper_start(taper, FORM_PLAIN, size)]);
  }
}

const JobTable TAPER_TABLE = {count_weights, fill_weights};

void tapered_make_example(Job* job, uint32_t variant, Batch* batch) {
  (void)batch;
  job->frame = (FrameParameters){.taper = (TaperShape)(variant % TAPER_COUNT),
                                 .bin_hz = 48000 / (float)job->shape.size,
                                 .quant_bits = 8};
}
