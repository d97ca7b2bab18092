// The tables of gpu_report. Each uses the bench's batch as it likes.
#pragma once

#include "plugin/cpu/backend.h"
#include "tests/bench/kernels/stopwatch.h"

typedef struct {
  Stopwatch watch;
  CpuBackend* cpu;
  Batch* batch;
} Bench;

/// Holds every shape of job to the CPU, until the wall clock reaches `deadline`. False if one is
/// wrong.
bool print_checks(Bench* bench, double deadline);

/// Times each kind of job for 1 to 1000 instances, likewise.
void print_times(Bench* bench, double deadline);
