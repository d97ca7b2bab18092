// The facts about one file, for a person or for a program.
#pragma once

#include "cli/input/audio_format.h"
#include "cli/options.h"
#include "cli/stats/pitch_stats.h"
#include "cli/stats/sample_stats.h"

#include <stdint.h>
#include <stdio.h>

/// The pitch range leaves out this share of the estimates at each end, where slips lie.
#define PITCH_RANGE_TAIL 0.025

typedef struct {
  const char* file;
  AudioFormat format;
  unsigned first_channel; ///< Of those given to the plugin, from 0
  unsigned channel_count;
  Source source;
  int64_t samples;
  int64_t frames;
  BackendChoice backend;
  char device[256];
  char cpu_reason[256];
  float bits; ///< The finest reading of the port
  double bandwidth_hz;
  SampleStats sample_stats;
  PitchStats* pitch_stats;
  char* outputs[OUTPUT_KIND_COUNT]; ///< Paths, or NULL
} Summary;

static inline double summary_seconds(const Summary* summary) {
  return summary->samples ? (double)summary->samples / summary->format.sample_rate : 0;
}

/// A few levels lie on many grids, so `bits` is then only the least that they need.
static inline bool summary_bits_are_certain(const Summary* summary) {
  return summary->sample_stats.level_count > FEW_LEVELS;
}

void summary_print_text(FILE* stream, const Summary* summary, const Options* options);

/// One line.
void summary_print_json(FILE* stream, const Summary* summary, const Options* options);
