#include "plugin/mix/conflicts.h"

#include "plugin/dsp/samples.h"

#include <string.h>

/// A bar or two. A clash that an EQ has cured is off the list about this long after.
#define MEMORY_SECONDS 3.0F

/// A track plays while it is above -60 dBFS, and within 20 dB of its recent loudest. Its hiss and
/// the tails of its notes are always hidden, and nobody minds.
#define QUIETEST_POWER 1e-6F
#define PLAYING_SHARE 0.01F

/// A hit rises by 9 dB, which the flutter of a steady noise seldom does.
#define HIT_RISE 8.0F
/// A track is heard as hits if they would hold all its power by lasting this many moments.
#define HIT_MOMENTS 8.0F

/// Less is too little to go by: one hit, or half a second.
#define LEAST_HITS 1.2F
#define LEAST_MOMENTS 24.0F

/// A line names at most two octaves, less this share of what is hidden at each end.
enum { WIDEST_BANDS = 2 * MIX_BANDS_PER_OCTAVE };
#define TRIMMED_SHARE 0.12F

/// A line needs the range hidden this often, and that to be this much of the whole track.
#define LEAST_SHARE 0.3F
#define LEAST_SEVERITY 0.12F

static float sum_of(const float* values, int first, int end) {
  float sum = 0;
  for (int i = first; i < end; ++i) {
    sum += values[i];
  }
  return sum;
}

/// The masker's slot in the tally. A new one takes that of the mildest.
static int slot_of(Tally* tally, int32_t id) {
  int mildest = 0;
  for (int i = 0; i < TALLY_MASKERS; ++i) {
    if (tally->maskers[i].id == id) {
      return i;
    }
    mildest = tally->maskers[i].total < tally->maskers[mildest].total ? i : mildest;
  }
  memset(&tally->maskers[mildest], 0, sizeof tally->maskers[mildest]);
  tally->maskers[mildest].id = id;
  return mildest;
}

static void tally_add(Tally* tally, const Verdict* verdict) {
  const float scale = 1 / sum_of(verdict->amplitude, 0, MIX_BANDS);
  tally->events += 1;
  for (int band = 0; band < MIX_BANDS; ++band) {
    const float weight = scale * verdict->amplitude[band];
    tally->own[band] += weight;
    if (verdict->masker[band] != MIX_NOBODY) {
      const int slot = slot_of(tally, verdict->masker[band]);
      tally->maskers[slot].hidden[band] += weight;
      tally->maskers[slot].total += weight;
    }
  }
}

static bool is_playing(const Conflicts* conflicts, float power) {
  return power > QUIETEST_POWER && power > PLAYING_SHARE * conflicts->loudest_power;
}

/// A hit is judged at its peak, which is known a moment later.
static void follow_hits(Conflicts* conflicts, float power) {
  const float last_power = conflicts->powers[0];
  const bool has_risen =
      power > HIT_RISE * conflicts->powers[RISE_MOMENTS - 1] && is_playing(conflicts, power);
  if (conflicts->is_rising && power <= last_power) {
    tally_add(&conflicts->of_hits, &conflicts->last);
    conflicts->hit_power_sum += last_power;
    conflicts->is_rising = false;
  } else if (has_risen && !conflicts->was_rising) {
    conflicts->is_rising = true;
  }
  conflicts->was_rising = has_risen;
  memmove(&conflicts->powers[1], conflicts->powers, (RISE_MOMENTS - 1) * sizeof power);
  conflicts->powers[0] = power;
}

void conflicts_add(Conflicts* conflicts, const Verdict* verdict) {
  const float power = samples_energy(verdict->amplitude, MIX_BANDS);
  conflicts->loudest_power = fmaxf(conflicts->loudest_power, power);
  conflicts->power_sum += power;
  if (is_playing(conflicts, power)) {
    tally_add(&conflicts->of_time, verdict);
  }
  follow_hits(conflicts, power);
  conflicts->last = *verdict;
}

static void tally_scale(Tally* tally, float factor) {
  tally->events *= factor;
  for (int band = 0; band < MIX_BANDS; ++band) {
    tally->own[band] *= factor;
  }
  for (int i = 0; i < TALLY_MASKERS; ++i) {
    tally->maskers[i].total *= factor;
    for (int band = 0; band < MIX_BANDS; ++band) {
      tally->maskers[i].hidden[band] *= factor;
    }
  }
}

void conflicts_forget(Conflicts* conflicts, float seconds) {
  const float factor = expf(-seconds / MEMORY_SECONDS);
  tally_scale(&conflicts->of_time, factor);
  tally_scale(&conflicts->of_hits, factor);
  conflicts->power_sum *= factor;
  conflicts->hit_power_sum *= factor;
  conflicts->loudest_power *= factor;
}

typedef struct {
  int first;
  int end;
} Bands;

static Bands worst_bands(const float* hidden) {
  Bands worst = {0, WIDEST_BANDS};
  float sum = sum_of(hidden, worst.first, worst.end);
  float most = sum;
  for (int end = WIDEST_BANDS + 1; end <= MIX_BANDS; ++end) {
    sum += hidden[end - 1] - hidden[end - 1 - WIDEST_BANDS];
    if (sum > most) {
      most = sum;
      worst = (Bands){end - WIDEST_BANDS, end};
    }
  }
  const Bands whole = worst;
  while (sum_of(hidden, whole.first, worst.first + 1) < TRIMMED_SHARE * most) {
    ++worst.first;
  }
  while (sum_of(hidden, worst.end - 1, whole.end) < TRIMMED_SHARE * most) {
    --worst.end;
  }
  return worst;
}

static void ranking_insert(Ranking* ranking, MixConflict conflict, float severity) {
  uint32_t slot = ranking->list.count;
  ranking->list.count += slot < MIX_MAX_CONFLICTS;
  for (; slot > 0 && ranking->severities[slot - 1] < severity; --slot) {
    if (slot < MIX_MAX_CONFLICTS) {
      ranking->list.conflicts[slot] = ranking->list.conflicts[slot - 1];
      ranking->severities[slot] = ranking->severities[slot - 1];
    }
  }
  if (slot < MIX_MAX_CONFLICTS) {
    ranking->list.conflicts[slot] = conflict;
    ranking->severities[slot] = severity;
  }
}

void conflicts_rank(const Conflicts* conflicts, int32_t id, Ranking* ranking) {
  const bool is_of_hits = HIT_MOMENTS * conflicts->hit_power_sum > conflicts->power_sum;
  const Tally* const tally = is_of_hits ? &conflicts->of_hits : &conflicts->of_time;
  if (tally->events < (is_of_hits ? LEAST_HITS : LEAST_MOMENTS)) {
    return;
  }
  for (int i = 0; i < TALLY_MASKERS; ++i) {
    if (tally->maskers[i].total < LEAST_SEVERITY * tally->events) {
      continue;
    }
    const Bands bands = worst_bands(tally->maskers[i].hidden);
    const float hidden = sum_of(tally->maskers[i].hidden, bands.first, bands.end);
    const MixConflict conflict = {.masker_id = tally->maskers[i].id,
                                  .masked_id = id,
                                  .low_hz = (float)log_axis_hz(MIX_AXIS, bands.first - 0.5),
                                  .high_hz = (float)log_axis_hz(MIX_AXIS, bands.end - 0.5),
                                  .share =
                                      fminf(1, hidden / sum_of(tally->own, bands.first, bands.end)),
                                  .is_of_hits = is_of_hits};
    if (conflict.share >= LEAST_SHARE && hidden >= LEAST_SEVERITY * tally->events) {
      ranking_insert(ranking, conflict, hidden / tally->events);
    }
  }
}
