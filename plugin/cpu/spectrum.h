// The CPU's jobs on tapered frames.
#pragma once

#include "plugin/cpu/workspace.h"

/// JOB_MAGNITUDE, JOB_PHASE and JOB_REASSIGNED.
void cpu_spectrum(Workspace* space, const Job* job, const float* samples, float* results);

/// JOB_METERS.
void cpu_meters(Workspace* space, const Job* job, const float* samples, MeterSums* sums);
