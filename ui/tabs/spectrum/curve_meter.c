#include "ui/tabs/spectrum/curve_meter.h"

#include <string.h>

void curve_meter_follow(CurveMeter* meter, const Curve* newest, double seconds,
                        double response_seconds) {
  if (!curve_axis_equal(&meter->live.axis, &newest->axis)) {
    meter->live = *newest;
  }
  if (!curve_axis_equal(&meter->peak.axis, &newest->axis)) {
    meter->peak = *newest;
  }
  const float kept = (float)exp(-seconds / response_seconds);
  for (uint32_t i = 0; i < newest->axis.count; ++i) {
    meter->live.power[i] = meter->live.power[i] * kept + newest->power[i] * (1 - kept);
    meter->peak.power[i] = fmaxf(meter->peak.power[i], newest->power[i]);
  }
}

void curve_meter_restart(CurveMeter* meter) {
  meter->peak.axis = (CurveAxis){0};
  memset(&meter->average, 0, sizeof meter->average);
}
