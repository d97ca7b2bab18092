// JOB_POLYPHONY on the CPU.
#include "plugin/cpu/cpu_job.h"
#include "plugin/dsp/fast_math.h"
#include "plugin/dsp/vectorise.h"

#include <string.h>

enum {
  BINS = POLY_FFT_SIZE / 2,
  LANES = 8,   ///< The views of a bin lie side by side, and fill a vector
  MARGIN = 48, ///< Zeros between channels, further than any tap reaches
  STRIDE = POLY_ROWS + MARGIN,
  BLOCK_ROWS = 16, ///< The sums of this many rows and outputs stay in registers
  BLOCK_OUTPUTS = 4,
};

typedef float Lanes __attribute__((vector_size(LANES * sizeof(float))));

/// Channel c's row r is at MARGIN + c · STRIDE + r.
typedef float Planes[MARGIN + POLY_WIDE * STRIDE];

/// It lies in Workspace.power.
typedef struct {
  Lanes points[POLY_POINTS];
  union {
    Lanes bins[BINS];
    Planes planes[2];
  };
} Room;

_Static_assert(sizeof(Room) <= sizeof((Workspace*)0)->power, "the workspace must hold it");

VECTORISED static void add_view(Workspace* space, const float* samples, int view, float share,
                                Room* room) {
  const float* const taper = ((const PolyTable*)space->table)->tapers[POLY_VIEWS[view].is_short];
  const float* const stretch = &samples[POLY_VIEWS[view].start];
#pragma omp simd
  for (size_t i = 0; i < POLY_FFT_SIZE; ++i) {
    space->samples[i] = stretch[i] * taper[i];
  }
  fft_forward(&space->fft, POLY_FFT_SIZE, space->samples, &space->bins);
  for (size_t bin = 0; bin < BINS; ++bin) {
    room->bins[bin][view] += share * power_at(&space->bins, bin);
  }
}

/// Returns the power of the strongest.
VECTORISED static float gather_points(const PolyTable* table, float tuning_ratio, Room* room) {
  float strongest = 0;
  for (int point = 0; point < POLY_POINTS; ++point) {
    const float centre = table->centres[point] * tuning_ratio;
    const float reach = poly_point_reach(centre);
    Lanes sum = {0};
    for (int bin = (int)(centre - reach) + 1; bin <= (int)(centre + reach) && bin < BINS; ++bin) {
      const float weight = 1 - fabsf((float)bin - centre) / reach;
      sum += (weight > 0 ? weight : 0) * room->bins[bin];
    }
    room->points[point] = sum;
    for (int view = 0; view < POLY_VIEW_COUNT; ++view) {
      strongest = sum[view] > strongest ? sum[view] : strongest;
    }
  }
  return strongest;
}

/// The channels are each view's three points, and last the row's height. All are about -2 to 2.
static void fill_input(const Lanes* points, PolyFrame* frame, float* planes) {
  const float scale = 1 / (frame->strongest_power + POLY_LEAST_POWER);
  for (int row = 0; row < POLY_ROWS; ++row) {
    const Lanes* const own = &points[row * POLY_ROW_POINTS];
    for (int channel = 0; channel < POLY_NARROW - 1; ++channel) {
      const float power = own[channel % POLY_ROW_POINTS][channel / POLY_ROW_POINTS];
      planes[channel * STRIDE + row] = fast_decibels(power * scale + POLY_FLOOR) / 20 + 2;
    }
    planes[(POLY_NARROW - 1) * STRIDE + row] = (float)row / 24 - 2;
    frame->row_power[row] = fmaxf(own[1][0], fmaxf(own[0][0], own[2][0]));
  }
}

/// What is the same for all rows: the bias, and the pooling tap.
static void sum_common(const PolyLayer* layer, const float* weights, const float* in,
                       float common[POLY_WIDE]) {
  memcpy(common, weights, layer->outputs * sizeof(float));
  const float* const pooling = &weights[(1 + layer->taps * layer->inputs) * layer->outputs];
  for (uint32_t input = 0; layer->pools && input < layer->inputs; ++input) {
    float highest = 0;
    for (uint32_t row = 0; row < POLY_KEYS; ++row) {
      highest = in[input * STRIDE + row] > highest ? in[input * STRIDE + row] : highest;
    }
    for (uint32_t output = 0; output < layer->outputs; ++output) {
      common[output] += highest * pooling[input * layer->outputs + output];
    }
  }
}

/// All pointers are to the block's first output and row.
VECTORISED static void convolve_block(const PolyLayer* layer, const float* weights,
                                      const float* common, const float* in, float* out) {
  Lanes sums[BLOCK_OUTPUTS][2] = {0};
  for (uint32_t tap = 0; tap < layer->taps; ++tap) {
    const float* rows = &in[layer->offsets[tap]];
    for (uint32_t input = 0; input < layer->inputs; ++input, rows += STRIDE) {
      Lanes lower;
      Lanes upper;
      memcpy(&lower, rows, sizeof lower);
      memcpy(&upper, &rows[LANES], sizeof upper);
      weights += layer->outputs;
#pragma GCC unroll 4
      for (int output = 0; output < BLOCK_OUTPUTS; ++output) {
        sums[output][0] += weights[output] * lower;
        sums[output][1] += weights[output] * upper;
      }
    }
  }
#pragma GCC unroll 4
  for (int output = 0; output < BLOCK_OUTPUTS; ++output) {
    const Lanes halves[2] = {sums[output][0] + common[output], sums[output][1] + common[output]};
    memcpy(&out[output * STRIDE], halves, sizeof halves);
  }
}

VECTORISED static void run_layer(const PolyLayer* layer, const float* weights, const float* in,
                                 Planes planes) {
  float common[POLY_WIDE];
  sum_common(layer, weights, in, common);
  memset(planes, 0, sizeof(Planes));
  for (uint32_t output = 0; output < layer->outputs; output += BLOCK_OUTPUTS) {
    for (uint32_t row = 0; row < layer->rows; row += BLOCK_ROWS) {
      convolve_block(layer, &weights[output], &common[output], &in[row],
                     &planes[MARGIN + output * STRIDE + row]);
    }
  }
#pragma omp simd
  for (size_t i = 0; i < sizeof(Planes) / sizeof(float); ++i) {
    planes[i] = planes[i] > 0 ? planes[i] : 0;
  }
}

static void run(Workspace* space, const Job* job, const float* samples, float* results) {
  const PolyTable* const table = (const PolyTable*)space->table;
  PolyFrame* const frame = (PolyFrame*)results;
  Room* const room = (Room*)space->power;

  memset(room->bins, 0, sizeof room->bins);
  for (int c = 0; c <= job->shape.stereo; ++c) {
    for (int view = 0; view < POLY_VIEW_COUNT; ++view) {
      add_view(space, &samples[c ? job->right : job->input], view, job->shape.stereo ? 0.5F : 1,
               room);
    }
  }
  frame->strongest_power = gather_points(table, job->polyphony.tuning_ratio, room);
  memset(room->planes[0], 0, sizeof(Planes));
  fill_input(room->points, frame, &room->planes[0][MARGIN]);

  const float* weights = table->weights;
  for (int n = 0; n < POLY_LAYER_COUNT; ++n) {
    run_layer(&POLY_LAYERS[n], weights, &room->planes[n % 2][MARGIN], room->planes[(n + 1) % 2]);
    weights += poly_weight_count(&POLY_LAYERS[n]);
  }
  for (int trait = 0; trait < POLY_WIDE; ++trait) {
    memcpy(frame->traits[trait], &room->planes[POLY_LAYER_COUNT % 2][MARGIN + trait * STRIDE],
           sizeof frame->traits[trait]);
  }
}

const CpuJob JOB_POLYPHONY_CPU = {.run = run};
