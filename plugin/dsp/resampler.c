#include "plugin/dsp/resampler.h"

#include "plugin/dsp/vectorise.h"

#include <math.h>
#include <string.h>

/// The filter's length, in samples of the lower rate. With a Blackman taper the transition is
/// 0.23 of that rate wide, so it ends at half the rate.
enum { LENGTH = 24 };
#define CUTOFF 0.385

enum { LANES = 8 };
typedef float Lanes __attribute__((vector_size(LANES * sizeof(float))));

/// Outputs that are summed side by side, since one sum alone waits for each of its additions.
enum { GROUP = 4 };
typedef float Quad __attribute__((vector_size(GROUP * sizeof(float))));

/// Samples of the lower rate from the centre.
static double impulse_response(double x) {
  const double angle = 2 * M_PI * x / LENGTH;
  const double taper = 0.42 + 0.5 * cos(angle) + 0.08 * cos(2 * angle);
  const double sinc = x == 0 ? 2 * M_PI * CUTOFF : sin(2 * M_PI * CUTOFF * x) / x;
  return 2 * fabs(x) < LENGTH ? taper * sinc : 0;
}

void resampler_init(Resampler* resampler, double input_rate, double output_rate) {
  resampler->step = input_rate / output_rate;
  const double stretch = fmax(resampler->step, 1);
  const uint32_t taps = (uint32_t)ceil(LENGTH * stretch / LANES) * LANES;
  resampler->taps = taps;
  resampler->phases = resampler->step == floor(resampler->step) ? 1 : RESAMPLER_TABLE_SIZE / taps;

  for (uint32_t phase = 0; phase < resampler->phases; ++phase) {
    float* const row = &resampler->table[phase * taps];
    const double centre = taps / 2.0 - 1 + (double)phase / resampler->phases;
    double sum = 0;
    for (uint32_t tap = 0; tap < taps; ++tap) {
      row[tap] = (float)impulse_response((tap - centre) / stretch);
      sum += row[tap];
    }
    // Equal gain in every phase, or a DC offset would turn into a tone.
    for (uint32_t tap = 0; tap < taps; ++tap) {
      row[tap] = (float)(row[tap] / sum);
    }
  }
}

int64_t resampler_first_input(const Resampler* resampler, int64_t index) {
  return (int64_t)((double)index * resampler->step) - (resampler->taps / 2 - 1);
}

int64_t resampler_outputs_before(const Resampler* resampler, int64_t position) {
  const int64_t last_start = position - resampler->taps;
  const int64_t guess = (int64_t)((double)(position - resampler->taps) / resampler->step);
  int64_t index = guess > 0 ? guess : 0;
  while (resampler_first_input(resampler, index) <= last_start) {
    ++index;
  }
  return index;
}

static inline Quad column(const Quad rows[GROUP], int index) {
  return (Quad){rows[0][index], rows[1][index], rows[2][index], rows[3][index]};
}

VECTORISED void resampler_run(const Resampler* resampler, const float* input,
                              int64_t input_position, int64_t first, uint32_t count,
                              float* output) {
  const uint32_t taps = resampler->taps;
  for (uint32_t done = 0; done < count; done += GROUP) {
    const float* rows[GROUP];
    const float* samples[GROUP];
    Lanes sums[GROUP] = {0};
#pragma GCC unroll 4
    for (uint32_t i = 0; i < GROUP; ++i) {
      // The last group repeats its last output.
      const int64_t index = first + (done + i < count ? done + i : count - 1);
      const double time = (double)index * resampler->step;
      const int64_t phase = (int64_t)((time - (double)(int64_t)time) * resampler->phases);
      rows[i] = &resampler->table[phase * taps];
      samples[i] = &input[resampler_first_input(resampler, index) - input_position];
    }
    for (uint32_t tap = 0; tap < taps; tap += LANES) {
#pragma GCC unroll 4
      for (uint32_t i = 0; i < GROUP; ++i) {
        Lanes weights;
        Lanes values;
        memcpy(&weights, rows[i] + tap, sizeof weights);
        memcpy(&values, samples[i] + tap, sizeof values);
        sums[i] += weights * values;
      }
    }
    Quad halves[GROUP];
#pragma GCC unroll 4
    for (uint32_t i = 0; i < GROUP; ++i) {
      const Lanes sum = sums[i];
      halves[i] = (Quad){sum[0], sum[1], sum[2], sum[3]} + (Quad){sum[4], sum[5], sum[6], sum[7]};
    }
    const Quad totals =
        (column(halves, 0) + column(halves, 2)) + (column(halves, 1) + column(halves, 3));
    if (count - done >= GROUP) {
      memcpy(&output[done], &totals, sizeof totals);
    } else {
      memcpy(&output[done], &totals, (count - done) * sizeof(float));
    }
  }
}
