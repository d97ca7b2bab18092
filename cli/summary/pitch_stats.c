#include "cli/summary/pitch_stats.h"

#include "cli/report.h"
#include "plugin/protocol/notes.h"

#include <stdint.h>
#include <stdlib.h>

enum { NOTE_COUNT = 128, BINS_PER_NOTE = 1000, BIN_COUNT = NOTE_COUNT * BINS_PER_NOTE };

struct PitchStats {
  double tuning_hz;
  uint64_t estimate_count;
  uint64_t pitched_count;
  size_t lowest_bin; ///< That holds an estimate
  uint32_t histogram[BIN_COUNT];
};

PitchStats* pitch_stats_new(double tuning_hz) {
  PitchStats* const stats = or_exit(calloc(1, sizeof *stats));
  stats->tuning_hz = tuning_hz;
  stats->lowest_bin = BIN_COUNT;
  return stats;
}

void pitch_stats_free(PitchStats* stats) {
  free(stats);
}

void pitch_stats_add(PitchStats* stats, double pitch_hz) {
  const double note = pitch_hz > 0 ? note_of_hz(pitch_hz, stats->tuning_hz) : -1;
  ++stats->estimate_count;
  if (note >= 0 && note <= NOTE_COUNT - 1) {
    ++stats->pitched_count;
    const size_t bin = (size_t)lround(note * BINS_PER_NOTE);
    ++stats->histogram[bin];
    stats->lowest_bin = bin < stats->lowest_bin ? bin : stats->lowest_bin;
  }
}

double pitch_stats_pitched_share(const PitchStats* stats) {
  return stats->pitched_count ? (double)stats->pitched_count / (double)stats->estimate_count : 0;
}

double pitch_stats_quantile_hz(const PitchStats* stats, double fraction) {
  const uint64_t rank = (uint64_t)(fraction * (double)stats->pitched_count);
  uint64_t below = 0;
  for (size_t bin = stats->lowest_bin; bin < BIN_COUNT; ++bin) {
    below += stats->histogram[bin];
    if (below > rank) {
      return hz_of_note((double)bin / BINS_PER_NOTE, stats->tuning_hz);
    }
  }
  return 0;
}
