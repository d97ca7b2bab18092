#include "plugin/voices/memory.h"

#include "plugin/dsp/vectorise.h"

#include <math.h>
#include <string.h>

/// The sums of a cell, and the network's outputs.
enum { PROPOSAL, RECALL, UPDATE, CELL_SUMS, SUMS = CELL_SUMS * MEMORY_CELLS };
enum { ONSET, SOUNDING, DETUNE, OUTPUTS };

/// The traits, and how far the level has fallen.
enum { INPUTS = POLY_WIDE + 1 };

/// Where each matrix starts. It has a bias for each output, and then as many weights for each
/// input.
enum {
  ENTER = 0,
  RECUR = ENTER + (1 + INPUTS) * SUMS,
  LEAVE = RECUR + (1 + MEMORY_CELLS) * SUMS,
  WEIGHT_COUNT = LEAVE + (1 + MEMORY_CELLS) * OUTPUTS,
};

static const int16_t WEIGHTS[] = {
#include "plugin/voices/memory_weights.inc"
};
_Static_assert(sizeof WEIGHTS / sizeof *WEIGHTS == WEIGHT_COUNT, "train the network again");

/// The recent peak sinks 0.1 dB in a hop, and a fall counts up to 60 dB, as in training.
#define PEAK_KEPT 0.97723722F
#define MOST_FALL 3.0F

typedef float KeyRow[POLY_KEYS];

/// One output of a matrix, for all keys.
VECTORISED static void weigh(const int16_t* weights, int outputs, KeyRow* in, int inputs,
                             KeyRow out) {
  KeyRow sums = {0};
  for (int input = 0; input < inputs; ++input) {
    const float weight = weights[(1 + input) * outputs];
#pragma GCC unroll 80
    for (int key = 0; key < POLY_KEYS; ++key) {
      sums[key] += weight * in[input][key];
    }
  }
  for (int key = 0; key < POLY_KEYS; ++key) {
    out[key] = POLY_WEIGHT_STEP * (sums[key] + (float)weights[0]);
  }
}

/// 1 / (1 + e^-x) within 2e-5, in a form that vectorises.
static inline float sigmoid(float x) {
  const float part = (x < -16 ? -16 : x > 16 ? 16 : x) * (-1.0F / 32);
  float power = 1 + part * (1 + part * (0.5F + part * (1.0F / 6 + part * (1.0F / 24))));
  power *= power;
  power *= power;
  power *= power;
  power *= power;
  return 1 / (1 + power * power);
}

VECTORISED static void update_cell(int cell, KeyRow* inputs, KeyRow* before, KeyRow after) {
  KeyRow heard[CELL_SUMS];
  KeyRow recalled[CELL_SUMS];
  for (int sum = 0; sum < CELL_SUMS; ++sum) {
    const int output = sum * MEMORY_CELLS + cell;
    weigh(&WEIGHTS[ENTER + output], SUMS, inputs, INPUTS, heard[sum]);
    weigh(&WEIGHTS[RECUR + output], SUMS, before, MEMORY_CELLS, recalled[sum]);
  }
#pragma omp simd
  for (int key = 0; key < POLY_KEYS; ++key) {
    const float recall = sigmoid(heard[RECALL][key] + recalled[RECALL][key]);
    const float update = sigmoid(heard[UPDATE][key] + recalled[UPDATE][key]);
    const float proposal =
        2 * sigmoid(2 * (heard[PROPOSAL][key] + recall * recalled[PROPOSAL][key])) - 1;
    after[key] = before[cell][key] + update * (proposal - before[cell][key]);
  }
}

/// In steps of 20 dB.
static float fall_from_peak(VoicesMemory* memory, float power) {
  memory->peak_power = fmaxf(memory->peak_power * PEAK_KEPT, power);
  return fminf(log10f(memory->peak_power / power) / 2, MOST_FALL);
}

void voices_memory_step(VoicesMemory* memory, const PolyFrame* frame, KeyChances* chances) {
  KeyRow inputs[INPUTS];
  memcpy(inputs, frame->traits, sizeof frame->traits);
  const float fall = fall_from_peak(memory, frame->strongest_power + POLY_LEAST_POWER);
  for (int key = 0; key < POLY_KEYS; ++key) {
    inputs[POLY_WIDE][key] = fall;
  }
  KeyRow before[MEMORY_CELLS];
  memcpy(before, memory->cells, sizeof before);
  for (int cell = 0; cell < MEMORY_CELLS; ++cell) {
    update_cell(cell, inputs, before, memory->cells[cell]);
  }
  weigh(&WEIGHTS[LEAVE + ONSET], OUTPUTS, memory->cells, MEMORY_CELLS, chances->onset);
  weigh(&WEIGHTS[LEAVE + SOUNDING], OUTPUTS, memory->cells, MEMORY_CELLS, chances->sounding);
  weigh(&WEIGHTS[LEAVE + DETUNE], OUTPUTS, memory->cells, MEMORY_CELLS, chances->detune);
  for (int key = 0; key < POLY_KEYS; ++key) {
    chances->onset[key] = sigmoid(chances->onset[key]);
    chances->sounding[key] = sigmoid(chances->sounding[key]);
  }
}
