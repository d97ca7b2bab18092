// The kernel benchmark. It needs only libc and Vulkan, so it can be copied to a machine with a GPU.
#include "tests/bench/kernels/tables.h"
#include "tests/bench/kernels/workload.h"
#include "tests/bench/measure.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool is_wanted(const char* table, int argc, char** argv) {
  return argc == 1 || !strcmp(argv[1], table);
}

int main(int argc, char** argv) {
  const bool vkfft = is_wanted("vkfft", argc, argv);
  const bool fftw = is_wanted("fftw", argc, argv);
  if (argc > 2 || !(vkfft || fftw)) {
    give_up("takes fftw or vkfft, or nothing for both");
  }
  pin_to_cores(1);
  Batch* const batch = workload_new();
  if (fftw) {
    print_against_fftw(batch);
  }
  if (vkfft) {
    Stopwatch watch = stopwatch_open();
    printf("\nVulkan device: %s\n", watch.device->properties.deviceName);
    print_against_vkfft(&watch, batch);
    stopwatch_close(&watch);
  }
  free(batch);
  return exit_status();
}
