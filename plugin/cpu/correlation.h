// The CPU's autocorrelation jobs.
#pragma once

#include "plugin/cpu/workspace.h"

/// JOB_AUTOCORRELATION.
void cpu_autocorrelation(Workspace* space, const Job* job, const float* samples, float* lags);

/// JOB_PERIODS.
void cpu_periods(Workspace* space, const Job* job, const float* samples, Periods* found);
