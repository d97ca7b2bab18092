// The clashes between tracks, held steady enough to read and to click.
//
// The plugin reports them twice a second. One must come twice to be listed and stay away three
// times to go. Its figures and its place change only when they have clearly moved.
#pragma once

#include "plugin/protocol/mix.h"
#include "ui/draw/labels.h"

enum { MAX_FOLLOWED_CONFLICTS = 4 * MIX_MAX_CONFLICTS };

typedef struct {
  MixConflict told; ///< As it is put into words
  float rank;       ///< Its mean place in recent reports, from 0 for the worst
  int credit;
  bool listed;
} FollowedConflict;

/// All zeros is an empty one.
typedef struct {
  FollowedConflict items[MAX_FOLLOWED_CONFLICTS]; ///< Worst first
  size_t count;
} ConflictList;

void conflict_list_take(ConflictList* list, const MixConflicts* report);

/// As "Bass hides Kick at 55 to 80 Hz, on 60% of its hits".
Line conflict_describe(const MixConflict* conflict, const char* masker, const char* masked);
