// Whole batches by the wall clock, from the first byte uploaded to the last one read back.
#include "tests/bench/kernels/tables.h"

#include "plugin/cpu/backend.h"
#include "plugin/vulkan/commands.h"
#include "tests/bench/kernels/workload.h"
#include "tests/bench/measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ROUNDS = 15, MOST_COLUMNS = 256, MOST_INSTANCES = 128 };

typedef struct {
  Stopwatch* watch;
  CpuBackend* cpu;
  Batch* batch;
  float* copy; ///< Of the results, as the engine also reads them all
} Race;

static Times time_on_device(const Race* race) {
  Stopwatch* const watch = race->watch;
  JobRange ranges[JOB_SHAPE_COUNT];
  stopwatch_start(watch);
  commands_upload(watch->device, watch->lane, race->batch, ranges);
  stopwatch_lap(watch);
  commands_compute(watch->device, &watch->backend->kernels, watch->lane, ranges);
  return stopwatch_stop(watch);
}

static double time_upload(void* context) {
  return time_on_device(context).before_lap;
}

static double time_shaders(void* context) {
  return time_on_device(context).after_lap;
}

static double time_vulkan(void* context) {
  const Race* const race = context;
  const double start = wall_seconds();
  memcpy(race->copy, stopwatch_run(race->watch, race->batch),
         race->batch->load.results * sizeof(float));
  return wall_seconds() - start;
}

static double time_cpu(void* context) {
  const Race* const race = context;
  const double start = wall_seconds();
  memcpy(race->copy, cpu_backend_run(race->cpu, race->batch),
         race->batch->load.results * sizeof(float));
  return wall_seconds() - start;
}

static void make_columns(Batch* batch, uint32_t count) {
  workload_of_columns(batch, 4096, count, 512);
}

static void print_series(Race* race, const char* what, void (*make)(Batch*, uint32_t),
                         uint32_t most) {
  printf("\n| %s in a batch | upload on the device, µs | shaders, µs | Vulkan in all, µs "
         "| CPU, µs |\n| --- | --- | --- | --- | --- |\n",
         what);
  uint32_t wins_from = 0;
  for (uint32_t count = 1; count <= most; count *= 2) {
    make(race->batch, count);
    stopwatch_prepare(race->watch, race->batch);
    Side sides[] = {side_of(time_upload, race), side_of(time_shaders, race),
                    side_of(time_vulkan, race), side_of(time_cpu, race)};
    interleave(sides, 4, ROUNDS);
    printf("| %u | %.0f | %.0f | %.0f | %.0f |\n", count, 1e6 * sides[0].median,
           1e6 * sides[1].median, 1e6 * sides[2].median, 1e6 * sides[3].median);
    wins_from = sides[2].median >= sides[3].median ? 0 : wins_from ? wins_from : count;
  }
  if (wins_from) {
    printf("\nVulkan beats the CPU from %u %s.\n", wins_from, what);
  } else {
    printf("\nThe CPU beats Vulkan at %u %s.\n", most, what);
  }
}

void print_crossover(Stopwatch* watch, Batch* batch) {
  Race race = {watch, cpu_backend_new(), batch, malloc(BATCH_MAX_RESULTS * sizeof(float))};
  print_series(&race, "columns", make_columns, MOST_COLUMNS);
  print_series(&race, "instances", workload_of_instances, MOST_INSTANCES);
  free(race.copy);
  cpu_backend_free(race.cpu);
}
