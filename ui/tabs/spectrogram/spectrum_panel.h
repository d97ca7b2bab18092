// The spectrum at the plot's right edge, with average and peak hold, on the plot's frequency axis.
#pragma once

#include "ui/draw/paint.h"
#include "ui/draw/plot.h"
#include "ui/tabs/spectrogram/spectrum_meter.h"

/// The painter must draw on a 32-bit image. `area` is as high as the plot.
void spectrum_panel_draw(const Painter* painter, Rect area, const Plot* plot,
                         const SpectrumMeter* meter);
