// Turns the sums over one frame into what the meter ports show.
#pragma once

#include "plugin/jobs/batch.h"

typedef struct {
  float level_db;
  float peak_hz;
  float peak_db;
  float band_db[BAND_COUNT];
  float quant_snr_db;
} Meters;

/// `job` is the JOB_METERS that gave `sums`.
Meters meters_read(const Job* job, const MeterSums* sums);

/// 10·log10(power), but not below SILENCE_DB.
float decibels_of_power(double power);

/// [thread-safe] and real-time safe.
Meters meters_of_silence(void);
