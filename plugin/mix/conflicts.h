// Keeps count of who has lately hidden one track, and where, and puts that as conflicts.
#pragma once

#include "plugin/mix/hearing.h"

enum {
  TALLY_MASKERS = 4, ///< The worst are kept; a track with more needs these mended first
  RISE_MOMENTS = 4,  ///< A hit takes one frame to pass into view
};

/// One moment of the track.
typedef struct {
  float amplitude[MIX_BANDS];
  int32_t masker[MIX_BANDS]; ///< The loudest track that hides it there, or MIX_NOBODY
} Verdict;

/// Sums over events, each of which shares a weight of 1 among the bands where the track sounds.
typedef struct {
  float events;
  float own[MIX_BANDS];
  struct {
    int32_t id;
    float total;
    float hidden[MIX_BANDS];
  } maskers[TALLY_MASKERS];
} Tally;

/// Starts as all zeros.
typedef struct {
  Tally of_time;
  Tally of_hits;
  float power_sum;     ///< Over all moments
  float hit_power_sum; ///< Over the peaks of hits
  float loudest_power;
  float powers[RISE_MOMENTS]; ///< Of the last moments, newest first
  bool is_rising;
  bool was_rising; ///< The last rise has been counted, but is still in `powers`
  Verdict last;
} Conflicts;

/// The worst conflicts so far, with how much of the masked track each takes. Starts as all zeros.
typedef struct {
  MixConflicts list;
  float severities[MIX_MAX_CONFLICTS];
} Ranking;

void conflicts_add(Conflicts* conflicts, const Verdict* verdict);

/// Lets the past fade as it does in this time.
void conflicts_forget(Conflicts* conflicts, float seconds);

/// Adds those worth a line, for the track with this id.
void conflicts_rank(const Conflicts* conflicts, int32_t id, Ranking* ranking);
