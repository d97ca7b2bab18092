// JOB_POLYPHONY: the part of the polyphony network that looks at one frame alone.
// shaders/polyphony.glsl mirrors this file, and scripts/train-polyphony makes the weights.
//
// A frame is seen in five views: spectra of long and short stretches, before and after the instant
// that it describes. Their levels lie in rows, one for each semitone. Each layer then works out a
// row's channels from the rows at fixed intervals from it, such as its harmonics. All rows share
// the weights, so what is learnt of one note holds for every other.
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum {
  POLY_RATE = 16000,
  POLY_HOP = 320,
  POLY_FFT_SIZE = 2048,
  POLY_SHORT_TAPER = 768,
  POLY_VIEW_COUNT = 5,
  POLY_SPAN = POLY_FFT_SIZE + 5 * POLY_HOP, ///< Samples that a job reads
  POLY_DELAY_HOPS = 5,                      ///< From the instant that it describes to their end

  POLY_LOWEST_KEY = 24, ///< The MIDI number of row 0
  POLY_KEYS = 80,       ///< Rows that may be notes
  POLY_ROWS = 96,       ///< Those above hold only harmonics
  POLY_ROW_POINTS = 3,
  POLY_POINTS = POLY_ROWS * POLY_ROW_POINTS,

  POLY_LAYER_COUNT = 4,
  POLY_NARROW = 16, ///< Channels of the input, and after layers 0 and 2
  POLY_WIDE = 32,   ///< After layers 1 and 3
  POLY_MAX_TAPS = 14,
};

/// Levels are measured from the strongest point, down to this share of its power.
#define POLY_FLOOR 1e-7F
/// Keeps silence from being divided by zero.
#define POLY_LEAST_POWER 1e-14F
/// The generated weights are whole numbers of this.
#define POLY_WEIGHT_STEP (1.0F / 2048)

typedef struct {
  float tuning_ratio; ///< A4 over 440 Hz; from 0.8 to 1.2
} PolyphonyParameters;

/// A full-scale sine has a power of about 1.
typedef struct {
  float traits[POLY_WIDE][POLY_KEYS]; ///< The last layer's channels
  float row_power[POLY_ROWS];         ///< Of each row's strongest point in the first view
  float strongest_power;              ///< Of all points in all views
} PolyFrame;

typedef struct {
  uint32_t start; ///< Of its FFT, in the job's samples
  bool is_short;  ///< Whether its taper covers only the end of that
} PolyView;

/// Its weights are a bias for each output, and then for each tap and input, one for each output.
typedef struct {
  uint32_t inputs;
  uint32_t outputs;
  uint32_t rows; ///< That it gives. To the next layer, all others are zero
  bool pools;    ///< Whether one more tap reads each input's maximum over the rows
  uint32_t taps;
  int32_t offsets[POLY_MAX_TAPS]; ///< Semitones from a row to the one that each tap reads
} PolyLayer;

extern const PolyView POLY_VIEWS[POLY_VIEW_COUNT];
extern const PolyLayer POLY_LAYERS[POLY_LAYER_COUNT];

static inline uint32_t poly_weight_count(const PolyLayer* layer) {
  return (1 + (layer->taps + layer->pools) * layer->inputs) * layer->outputs;
}

/// The job's table.
typedef struct {
  float tapers[2][POLY_FFT_SIZE]; ///< Long and short
  float centres[POLY_POINTS];     ///< In bins, with A4 at 440 Hz
  float weights[];                ///< Layer after layer
} PolyTable;

/// A point sums the bins' power under a triangle. It reaches the next point, or at least a bin.
static inline float poly_point_reach(float centre) {
  const float step = centre * 0.019440644F; // 2^(1/36) - 1
  return step > 1 ? step : 1;
}
