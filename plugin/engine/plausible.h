// A device may pass its self-test and go wrong later, as after a reset that it does not report.
#pragma once

#include "plugin/jobs/batch.h"

/// Whether those results that steer the engine or reach a port are safe to use.
bool results_are_plausible(const Batch* batch, const float* results);
