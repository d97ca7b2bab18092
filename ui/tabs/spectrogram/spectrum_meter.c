#include "ui/tabs/spectrogram/spectrum_meter.h"

#include <math.h>
#include <string.h>

static const double AVERAGE_SECONDS = 2; // A bar of music: steady, yet it follows a change of EQ

/// Powers count from that of level 0.
static const float POWER_DOUBLINGS_PER_STEP = COLUMN_STEP_DB / 3.0103F;

void spectrum_meter_reset(SpectrumMeter* meter) {
  memset(meter, 0, sizeof *meter);
}

void spectrum_meter_add(SpectrumMeter* meter, const Column* column) {
  if (column->cell_count != meter->shape.cell_count || column->bin_hz != meter->shape.bin_hz) {
    spectrum_meter_reset(meter);
  }
  meter->shape = *column;
  meter->shape.cells = NULL;

  float powers[UINT8_MAX + 1];
  for (int level = 0; level <= UINT8_MAX; ++level) {
    powers[level] = exp2f((float)level * POWER_DOUBLINGS_PER_STEP);
  }
  const double fresh = -expm1(-column->span_seconds / AVERAGE_SECONDS);
  meter->weight += (1 - meter->weight) * fresh;
  const float share = (float)(fresh / meter->weight);
  for (uint32_t cell = 0; cell < column->cell_count; ++cell) {
    const uint8_t level = column->cells[cell].level;
    meter->power[cell] += (powers[level] - meter->power[cell]) * share;
    meter->peak[cell] = level > meter->peak[cell] ? level : meter->peak[cell];
  }
}

Column spectrum_meter_average(const SpectrumMeter* meter, ColumnCell* cells) {
  Column average = meter->shape;
  average.cells = cells;
  for (uint32_t cell = 0; cell < average.cell_count; ++cell) {
    const float level = log2f(meter->power[cell]) / POWER_DOUBLINGS_PER_STEP;
    cells[cell] = (ColumnCell){.level = (uint8_t)(level > 0 ? level + 0.5F : 0)};
  }
  return average;
}

Column spectrum_meter_peak(const SpectrumMeter* meter, ColumnCell* cells) {
  Column peak = meter->shape;
  peak.cells = cells;
  for (uint32_t cell = 0; cell < peak.cell_count; ++cell) {
    cells[cell] = (ColumnCell){.level = meter->peak[cell]};
  }
  return peak;
}
