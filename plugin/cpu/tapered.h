// The FFT of a job's frame under its taper.
#pragma once

#include "plugin/cpu/cpu_job.h"
#include "plugin/jobs/tapered.h"

/// The two channels' mean power is that of their mid plus that of their side.
typedef enum { MID = 1, SIDE = -1 } Mix;

void tapered_transform(Workspace* space, const Job* job, const float* samples, Mix mix,
                       TaperForm form, Bins* bins);

/// Leaves the power in `space->power`, and the bins of the mid in `space->bins`.
void tapered_power(Workspace* space, const Job* job, const float* samples);
