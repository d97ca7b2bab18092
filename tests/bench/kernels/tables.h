// The tables of the kernel benchmark. Each uses `batch` as it likes.
#pragma once

#include "tests/bench/kernels/stopwatch.h"

void print_against_vkfft(Stopwatch* watch, Batch* batch);
void print_against_fftw(Batch* batch);
