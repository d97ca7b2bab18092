// The parameters and results of JOB_PERIODS. shaders/periods.comp mirrors these layouts.
#pragma once

#include <stdint.h>

enum {
  PERIODS_FFT_SIZE = 512,
  PEAK_REACH = 3,          ///< Lags on each side that place a peak; also the least first_lag
  PERIODS_LAG_LIMIT = 176, ///< Above last_lag + PEAK_REACH
  MAX_PERIODS = 47,
};

/// Lower peaks are never a period.
#define LOWEST_PEAK 0.2F

typedef struct {
  uint32_t length; ///< Samples; length + last_lag + PEAK_REACH must fit PERIODS_FFT_SIZE
  uint32_t first_lag;
  uint32_t last_lag;
} PeriodsParameters;

/// The first peaks of the normalised autocorrelation, in order of lag.
typedef struct {
  float energy; ///< Σx², summed over the channels
  float count;
  struct {
    float lag;
    float height; ///< 1 for an exact period
  } peaks[MAX_PERIODS];
} Periods;
