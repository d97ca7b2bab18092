// Which track was loudest in each band over the last few seconds.
#pragma once

#include "plugin/protocol/mix.h"

/// Three bars at 120 beats a minute, in steps finer than the tapers.
enum { OWNER_MAP_SECONDS = 6, OWNER_ROWS_A_SECOND = 30 };
enum { OWNER_MAP_ROWS = OWNER_MAP_SECONDS * OWNER_ROWS_A_SECOND };

/// All zeros is an empty one.
typedef struct {
  MixOwners rows[OWNER_MAP_ROWS]; ///< A ring
  int64_t newest_step;            ///< The newest row's time, in rows
} OwnerMap;

/// Adds a column whose middle is at `seconds`. Where several share a row, each band keeps the
/// loudest. Rows for which none came stay empty.
void owner_map_add(OwnerMap* map, const MixOwners* column, double seconds, double span_seconds);

/// Row 0 is the newest, and `age_rows` is under OWNER_MAP_ROWS. An empty row has no bands.
const MixOwners* owner_map_row(const OwnerMap* map, int age_rows);
