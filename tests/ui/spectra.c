#include "tests/ui/spectra.h"

Curve spectrum_level(double level_db) {
  Curve curve = {.axis = {20, 96, 960, 64}};
  for (uint32_t i = 0; i < curve.axis.count; ++i) {
    curve.power[i] = (float)pow(10, level_db / 10);
  }
  return curve;
}

void spectrum_add_sine(Curve* curve, double hz, double level_db) {
  for (uint32_t i = 0; i < curve->axis.count; ++i) {
    const double point_hz = curve_hz(&curve->axis, i);
    const double bins = (hz - point_hz) * fmin(curve->axis.cycles / point_hz, 1.5) + 1e-9;
    const double gain = sin(M_PI * bins) / (M_PI * bins * (1 - bins * bins));
    curve->power[i] += (float)(gain * gain * pow(10, level_db / 10));
  }
}

void spectrum_boost(Curve* curve, double hz, double gain_db, double octaves) {
  for (uint32_t i = 0; i < curve->axis.count; ++i) {
    const double widths = 2 * log2(curve_hz(&curve->axis, i) / hz) / octaves;
    curve->power[i] *= (float)pow(10, gain_db * exp2(-widths * widths) / 10);
  }
}
