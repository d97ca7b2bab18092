// One channel's recent audio at its own rate, at half of that, at a quarter, and so on.
//
// Sample n of rung r is complete at position (n + 1) · 2^r, and lags it by under LADDER_DELAY of
// that rung's samples. A rung is exact up to 0.28 of its rate, with aliases under -128 dB.
#pragma once

#include "plugin/jobs/constant_q.h"

enum {
  LADDER_MAX_RUNGS = 13, ///< 1.5 s at 768,000 Hz, in 512 samples
  LADDER_MAX_FEED = 8192,
  LADDER_HISTORY = CONSTANT_Q_MOST_SIZE, ///< Samples that a rung keeps from before the newest feed
  LADDER_DELAY = 16,
  LADDER_REACH = 35, ///< No sample depends on audio older than this many of its rung
};

typedef struct {
  int64_t end;     ///< The number of the sample after its newest
  uint32_t start;  ///< Its part of `samples`
  uint32_t room;   ///< The length of that part
  uint32_t filled; ///< And how much of it is used
} Rung;

typedef struct {
  uint32_t rung_count;
  Rung rungs[LADDER_MAX_RUNGS];
  float samples[2 * (LADDER_MAX_RUNGS * LADDER_HISTORY + LADDER_MAX_FEED)];
} Ladder;

/// All before `position` is silence.
void ladder_reset(Ladder* ladder, uint32_t rung_count, int64_t position);

/// Takes up to LADDER_MAX_FEED samples.
void ladder_feed(Ladder* ladder, const float* samples, uint32_t count);

/// A rung's samples from number `first` on, until the next feed.
const float* ladder_read(const Ladder* ladder, uint32_t rung, int64_t first);
