// The one place that decides which stages run.
#pragma once

#include "plugin/stages/plan.h"

/// [thread-safe], and real-time safe.
Plan plan_make(const Demand* demand, double sample_rate, uint32_t input_count);
