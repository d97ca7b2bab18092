// Real FFTs by FFTW, planned on first use.
#pragma once

#include "plugin/analysis/batch.h"

#include <fftw3.h>

/// An autocorrelation pads the largest frame to twice its size.
enum { FFT_MAX_SIZE = 2 * MAX_FFT_SIZE };

/// All zeros is an empty set. One thread at a time may use a set.
typedef struct {
  fftwf_plan forward[FFT_SIZE_COUNT + 1];
  fftwf_plan inverse[FFT_SIZE_COUNT + 1];
} FftPlans;

void fft_plans_destroy(FftPlans* plans);

/// Arrays are aligned to 64 bytes and hold bins as (re, im). Neither direction scales, and the
/// inverse destroys its input.
void fft_forward(FftPlans* plans, uint32_t size, float* samples, float* bins);
void fft_inverse(FftPlans* plans, uint32_t size, float* bins, float* samples);
