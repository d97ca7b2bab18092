#include "plugin/cpu/tapered.h"

#include "plugin/dsp/samples.h"
#include "plugin/dsp/vectorise.h"

VECTORISED void tapered_transform(Workspace* space, const Job* job, const float* samples, Mix mix,
                                  TaperForm form, Bins* bins) {
  const size_t size = job->shape.size;
  const float* const weights = &space->table[taper_start(job->frame.taper, form, job->shape.size)];
  const float* frame = &samples[job->input];
  float* const tapered = space->samples;
  if (job->shape.stereo) {
    samples_mix(tapered, frame, &samples[job->right], (float)mix, size);
    frame = tapered;
  }
#pragma omp simd
  for (size_t i = 0; i < size; ++i) {
    tapered[i] = frame[i] * weights[i];
  }
  fft_forward(&space->fft, job->shape.size, tapered, bins);
}

VECTORISED void tapered_power(Workspace* space, const Job* job, const float* samples) {
  const size_t count = job->shape.size / 2 + 1;
  tapered_transform(space, job, samples, MID, FORM_PLAIN, &space->bins);
#pragma omp simd
  for (size_t k = 0; k < count; ++k) {
    space->power[k] = power_at(&space->bins, k);
  }
  if (job->shape.stereo) {
    tapered_transform(space, job, samples, SIDE, FORM_PLAIN, &space->other_bins);
#pragma omp simd
    for (size_t k = 0; k < count; ++k) {
      space->power[k] += power_at(&space->other_bins, k);
    }
  }
}
