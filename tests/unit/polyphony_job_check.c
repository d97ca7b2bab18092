// The textbook's results for JOB_POLYPHONY: its header's words, in double precision.
#include "plugin/jobs/job_type.h"
#include "tests/support/testing.h"
#include "tests/unit/job_checks.h"

#include <complex.h>
#include <stdlib.h>

typedef struct {
  double at[POLY_ROWS][POLY_WIDE];
} Planes;

static void vary(Job* job, Random* random) {
  job->polyphony.tuning_ratio = (float)(random_between(random, 380, 480) / 440);
}

/// Direct sums for every bin of every view would take seconds.
static void transform(const double* samples, double complex* bins) {
  for (size_t i = 0; i < POLY_FFT_SIZE; ++i) {
    size_t reversed = 0;
    for (size_t bit = 1; bit < POLY_FFT_SIZE; bit *= 2) {
      reversed = 2 * reversed + !!(i & bit);
    }
    bins[reversed] = samples[i];
  }
  for (size_t half = 1; half < POLY_FFT_SIZE; half *= 2) {
    for (size_t k = 0; k < half; ++k) {
      const double complex turn = cexp(-I * M_PI * (double)k / (double)half);
      for (size_t i = k; i < POLY_FFT_SIZE; i += 2 * half) {
        const double complex odd = turn * bins[i + half];
        bins[i + half] = bins[i] - odd;
        bins[i] += odd;
      }
    }
  }
}

static void add_view(const Job* job, const float* samples, int view, Planes* power) {
  static const int lengths[] = {2048, 2048, 768, 768, 768};
  static const int hops_before_end[] = {0, 4, 0, 3, 5};
  const int length = lengths[view];
  double tapered[POLY_FFT_SIZE] = {0};
  for (int i = 0; i < length; ++i) {
    tapered[i] = samples[POLY_SPAN - hops_before_end[view] * POLY_HOP - length + i] * 4.0 / length *
                 pow(sin(M_PI * i / length), 2);
  }
  double complex bins[POLY_FFT_SIZE];
  transform(tapered, bins);
  for (int point = 0; point < POLY_POINTS; ++point) {
    const double hz = 440.0 * job->polyphony.tuning_ratio * exp2((point - 1) / 36.0 - 45 / 12.0);
    const double centre = hz * POLY_FFT_SIZE / POLY_RATE;
    const double reach = fmax(centre * (exp2(1 / 36.0) - 1), 1);
    for (int bin = (int)ceil(centre - reach); bin < fmin(centre + reach, 1024); ++bin) {
      power->at[point / 3][3 * view + point % 3] += (1 - fabs(bin - centre) / reach) *
                                                    creal(bins[bin] * conj(bins[bin])) /
                                                    (1 + job->shape.stereo);
    }
  }
}

static double highest_in(const Planes* planes, uint32_t channel) {
  double highest = 0;
  for (int row = 0; row < POLY_ROWS; ++row) {
    highest = fmax(highest, planes->at[row][channel]);
  }
  return highest;
}

static Planes after_layer(const PolyLayer* layer, const float* weights, const Planes* in) {
  Planes out = {0};
  for (uint32_t term = 0; term < (layer->taps + layer->pools) * layer->inputs; ++term) {
    const uint32_t tap = term / layer->inputs;
    const uint32_t input = term % layer->inputs;
    for (int row = 0; row < (int)layer->rows; ++row) {
      const int other = tap < layer->taps ? row + layer->offsets[tap] : -1;
      const double value = tap == layer->taps                  ? highest_in(in, input)
                           : (other >= 0 && other < POLY_ROWS) ? in->at[other][input]
                                                               : 0;
      for (uint32_t output = 0; value != 0 && output < layer->outputs; ++output) {
        out.at[row][output] += value * weights[(1 + term) * layer->outputs + output];
      }
    }
  }
  for (uint32_t row = 0; row < layer->rows; ++row) {
    for (uint32_t output = 0; output < layer->outputs; ++output) {
      out.at[row][output] = fmax(out.at[row][output] + weights[output], 0);
    }
  }
  return out;
}

static void assert_traits(Planes planes, const PolyFrame* got) {
  const JobTable* const kind = JOB_POLYPHONY_TYPE.table;
  float* const table = calloc(kind->count(POLY_FFT_SIZE), sizeof(float));
  kind->fill(POLY_FFT_SIZE, table);
  const float* weights = ((const PolyTable*)table)->weights;
  for (int n = 0; n < POLY_LAYER_COUNT; ++n) {
    planes = after_layer(&POLY_LAYERS[n], weights, &planes);
    weights += poly_weight_count(&POLY_LAYERS[n]);
  }
  assert_int_equal(weights - table, kind->count(POLY_FFT_SIZE));
  free(table);
  for (int trait = 0; trait < POLY_WIDE; ++trait) {
    for (int key = 0; key < POLY_KEYS; ++key) {
      assert_near(got->traits[trait][key], planes.at[key][trait], 2e-3);
    }
  }
}

static void assert_frame(const Job* job, const float* left, const float* right,
                         const float* results) {
  const PolyFrame* const got = (const PolyFrame*)results;
  Planes planes = {0};
  for (int view = 0; view < POLY_VIEW_COUNT; ++view) {
    add_view(job, left, view, &planes);
    if (right) {
      add_view(job, right, view, &planes);
    }
  }
  double strongest = 0;
  for (uint32_t channel = 0; channel < POLY_NARROW; ++channel) {
    strongest = fmax(strongest, highest_in(&planes, channel));
  }
  assert_near(got->strongest_power, strongest, 1e-4 * strongest);
  for (int row = 0; row < POLY_ROWS; ++row) {
    double* const own = planes.at[row];
    assert_near(got->row_power[row], fmax(own[0], fmax(own[1], own[2])), 1e-4 * strongest);
    for (int channel = 0; channel < POLY_NARROW - 1; ++channel) {
      own[channel] = log10(own[channel] / (strongest + POLY_LEAST_POWER) + POLY_FLOOR) / 2 + 2;
    }
    own[POLY_NARROW - 1] = row / 24.0 - 2;
  }
  assert_traits(planes, got);
}

const JobCheck JOB_POLYPHONY_CHECK = {vary, assert_frame};
