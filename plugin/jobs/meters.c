#include "plugin/jobs/meters.h"

#include "plugin/dsp/snr.h"
#include "plugin/dsp/taper.h"

#include <math.h>
#include <stdatomic.h>

/// A peak is placed up to 0.55 bins away, as the flat top's ripple lets the farther bin be higher.
enum { OFFSET_STEPS = 4096 };
#define OFFSET_STEP_BINS (0.55 / OFFSET_STEPS)

float decibels_of_power(double power) {
  return power > 1e-20 ? (float)(10 * log10(power)) : SILENCE_DB;
}

/// How much more a sine gives the nearer neighbour of its bin than the farther, over the bin's own.
static double lean_at(TaperShape taper, double offset_bins) {
  return (taper_response(taper, 1 - offset_bins) - taper_response(taper, 1 + offset_bins)) /
         taper_response(taper, offset_bins);
}

/// Each value is worked out once, by whichever threads first need it. 0 stands for not yet.
static double lean_at_step(TaperShape taper, uint32_t step) {
  static _Atomic double known[TAPER_COUNT][OFFSET_STEPS];
  double lean = atomic_load_explicit(&known[taper][step], memory_order_relaxed);
  if (lean == 0) {
    lean = lean_at(taper, step * OFFSET_STEP_BINS);
    atomic_store_explicit(&known[taper][step], lean, memory_order_relaxed);
  }
  return lean;
}

/// Inverts the taper's own response. A parabola would miss by 3 dB with the rectangular taper
/// and by half a bin with the flat top.
static double peak_offset_bins(TaperShape taper, const float power[3]) {
  const double lean = (sqrtf(power[2]) - sqrtf(power[0])) / sqrtf(power[1]);
  uint32_t step = 0;
  for (uint32_t stride = OFFSET_STEPS / 2; stride; stride /= 2) {
    step += lean_at_step(taper, step + stride) < fabs(lean) ? stride : 0;
  }
  return copysign(step * OFFSET_STEP_BINS, lean);
}

Meters meters_read(const Job* job, const MeterSums* sums) {
  const TaperShape taper = job->frame.taper;
  Meters meters = {
      .level_db = decibels_of_power(2.0 * sums->signal_energy / job->shape.size),
      .peak_db = SILENCE_DB,
      .quant_snr_db = (float)snr_db(sums->signal_energy, sums->error_energy),
  };
  if (sums->peak_power[1] > 0) {
    const double offset = peak_offset_bins(taper, sums->peak_power);
    const double response = taper_response(taper, offset);
    meters.peak_hz = (float)(sums->peak_bin + offset) * job->frame.bin_hz;
    meters.peak_db = decibels_of_power(sums->peak_power[1] / (response * response));
  }
  const double noise_bins = taper_noise_bins(taper, job->shape.size);
  for (int band = 0; band < BAND_COUNT; ++band) {
    meters.band_db[band] = decibels_of_power(sums->band_power[band] / noise_bins);
  }
  return meters;
}

Meters meters_of_silence(void) {
  Meters meters = {.level_db = SILENCE_DB, .peak_db = SILENCE_DB};
  for (int band = 0; band < BAND_COUNT; ++band) {
    meters.band_db[band] = SILENCE_DB;
  }
  return meters;
}
