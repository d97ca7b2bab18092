// Where a file came from, by how its spectrum ends.
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum { ORIGIN_UNKNOWN, ORIGIN_FULL, ORIGIN_LOSSY, ORIGIN_UPSAMPLED } Origin;

/// How high a file's content goes, and why no higher. All zeros is a file with none.
typedef struct {
  double bandwidth_hz;
  Origin origin;
  double former_rate; ///< Of ORIGIN_UPSAMPLED
} Reach;

/// The mean power in each bin of some of a file's frames.
typedef struct {
  double* power;
  size_t bin_count;
  double bin_hz;
} MeanSpectrum;

/// `spectra` run from that of nearly all frames to that of the few with the least at the top of the
/// band. `content_hz` is how far the first stands above noise.
Reach origin_judge(const MeanSpectrum* spectra, size_t count, double content_hz);
