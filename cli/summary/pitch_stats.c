#include "cli/summary/pitch_stats.h"

#include "cli/report.h"
#include "plugin/protocol/notes.h"

#include <stdint.h>
#include <stdlib.h>

enum { NOTE_COUNT = 128, BINS_PER_NOTE = 1000, BIN_COUNT = NOTE_COUNT * BINS_PER_NOTE };

/// A glide or a slip passes through a note faster than this.
#define HELD_SECONDS 0.1

struct PitchStats {
  double tuning_hz;
  uint64_t estimate_count;
  uint64_t pitched_count;
  int current_note; ///< -1 for none
  double current_since_seconds;
  double counted_until_seconds;
  size_t heard_count;
  HeardNote heard[NOTE_COUNT];
  uint32_t histogram[BIN_COUNT];
};

PitchStats* pitch_stats_new(double tuning_hz) {
  PitchStats* const stats = or_exit(calloc(1, sizeof *stats));
  stats->tuning_hz = tuning_hz;
  stats->current_note = -1;
  return stats;
}

void pitch_stats_free(PitchStats* stats) {
  free(stats);
}

static void follow_note(PitchStats* stats, double seconds, int note) {
  if (note != stats->current_note) {
    stats->current_note = note;
    stats->current_since_seconds = stats->counted_until_seconds = seconds;
  }
  if (note < 0 || seconds - stats->current_since_seconds < HELD_SECONDS) {
    return;
  }
  size_t index = 0;
  for (; index < stats->heard_count && stats->heard[index].note != note; ++index) {
  }
  if (index == stats->heard_count) {
    stats->heard[stats->heard_count++].note = note;
  }
  stats->heard[index].seconds += seconds - stats->counted_until_seconds;
  stats->counted_until_seconds = seconds;
}

void pitch_stats_add(PitchStats* stats, double seconds, double pitch_hz) {
  const double note = pitch_hz > 0 ? note_of_hz(pitch_hz, stats->tuning_hz) : -1;
  ++stats->estimate_count;
  if (note >= 0 && note <= NOTE_COUNT - 1) {
    ++stats->pitched_count;
    ++stats->histogram[lround(note * BINS_PER_NOTE)];
    follow_note(stats, seconds, (int)lround(note));
  } else {
    follow_note(stats, seconds, -1);
  }
}

double pitch_stats_pitched_share(const PitchStats* stats) {
  return stats->pitched_count ? (double)stats->pitched_count / (double)stats->estimate_count : 0;
}

double pitch_stats_quantile_hz(const PitchStats* stats, double fraction) {
  const uint64_t rank = (uint64_t)(fraction * (double)stats->pitched_count);
  uint64_t below = 0;
  for (size_t bin = 0; bin < BIN_COUNT; ++bin) {
    below += stats->histogram[bin];
    if (below > rank) {
      return hz_of_note((double)bin / BINS_PER_NOTE, stats->tuning_hz);
    }
  }
  return 0;
}

const HeardNote* pitch_stats_notes(const PitchStats* stats, size_t* count) {
  *count = stats->heard_count;
  return stats->heard;
}
