// What the Spectrogram tab keeps, and the ids of its spots.
#pragma once

#include "ui/tabs/spectrogram/lag_panel.h"
#include "ui/tabs/spectrogram/spectrum_meter.h"
#include "ui/widgets/chart.h"

/// The items of SPOT_STYLE are ViewModes.
enum { SPOT_STYLE = 1, SPOT_SIDE_SPECTRUM, SPOT_COLOUR_BAR, SPOT_LAGS };

typedef struct {
  Chart chart;
  SpectrumMeter meter;
  LagCurve lags;
  Pace tuner_pace, panels_pace;
} SpectrogramState;
