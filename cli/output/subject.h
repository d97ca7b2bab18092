// What the outputs of one input are about.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef struct {
  const char* name; ///< The input's path, which may hold any bytes
  double sample_rate;
  int64_t first_sample;    ///< The file's position that the plugin calls 0
  double expected_seconds; ///< A hint that saves time; it may be 0 or wrong
  uint32_t fft_size;
  uint32_t hop_samples;
  uint32_t resolution;
  float tuning_hz;
  bool is_polyphonic;
} Subject;

/// The file's own time at a position of the plugin.
static inline double subject_seconds(const Subject* subject, double position) {
  return ((double)subject->first_sample + position) / subject->sample_rate;
}
