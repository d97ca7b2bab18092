// The average and the peak of each cell over time.
#pragma once

#include "ui/draw/series.h"

/// All zeros is an empty meter.
typedef struct {
  Column shape;  ///< The newest column without its cells; one of another shape starts afresh
  double weight; ///< How much of the average is filled, from 0 to 1
  float power[COLUMN_MAX_CELLS];
  uint8_t peak[COLUMN_MAX_CELLS];
} SpectrumMeter;

void spectrum_meter_add(SpectrumMeter* meter, const Column* column);
void spectrum_meter_reset(SpectrumMeter* meter);

/// The mean power of about the last two seconds, and the highest level since the reset. Each
/// writes to room for COLUMN_MAX_CELLS, and has no cells if the meter is empty.
Column spectrum_meter_average(const SpectrumMeter* meter, ColumnCell* cells);
Column spectrum_meter_peak(const SpectrumMeter* meter, ColumnCell* cells);
