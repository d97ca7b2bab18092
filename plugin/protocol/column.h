// The compact spectrogram column that an hs:Column carries to a window.
//
// A cell stands for one bin up to COLUMN_EXACT_BINS. Above, cells double in width with each
// octave and show their strongest bin. A column that spans several frames likewise keeps each
// cell's strongest, so no peak is lost.
#pragma once

#include <stdint.h>

enum { COLUMN_EXACT_BINS = 1024, COLUMN_MAX_CELLS = 3073 };

/// A cell's level is COLUMN_FLOOR_DB + level * COLUMN_STEP_DB.
#define COLUMN_FLOOR_DB (-150.0F)
#define COLUMN_STEP_DB 0.625F

/// Steps of `frequency` in one cell's width, and of `time` in fft_size + span samples.
enum { COLUMN_FREQUENCY_STEPS = 64, COLUMN_TIME_STEPS = 254 };

/// In `frequency`: the energy lies too far away to say, or the column has no reassignment.
enum { COLUMN_ELSEWHERE = INT8_MIN };

typedef struct {
  uint8_t level;
  int8_t phase;     ///< In 256ths of a turn
  int8_t frequency; ///< Where the energy really lies, from the middle of the cell
  int8_t time;      ///< When it really lies, from the column's position
} ColumnCell;

/// One frame as hs:Spectrum gives it. Planes that were not computed are NULL.
typedef struct {
  uint32_t fft_size;
  float sample_rate;
  const float* magnitude_db;
  const float* phase;
  const float* frequency_hz;
  const float* time_samples;
} SpectrumFrame;

/// All are [thread-safe].
uint32_t column_cell_count(uint32_t fft_size);
uint32_t column_cell_first_bin(uint32_t cell);
uint32_t column_cell_width_bins(uint32_t cell);

/// Empties a column.
void column_clear(ColumnCell* cells, uint32_t fft_size);

/// Merges a frame into a column that spans `span_samples` and whose position lies
/// `position_in_frame` samples after the frame's first.
void column_add_frame(ColumnCell* cells, const SpectrumFrame* frame, uint32_t span_samples,
                      float position_in_frame);
