#include "ui/tabs/spectrum/conflict_list.h"

enum { CREDIT_TO_LIST = 2, MOST_CREDIT = 3 }; // In reports

static const float MOVED_SHARE = 0.1F;     // Less is one hit more or fewer
static const float MOVED_OCTAVES = 0.25F;  // Less is well within one band of an equaliser
static const float RANK_STEP = 0.25F;      // So that places follow the last two seconds
static const float OVERTAKING_RANK = 0.6F; // Two that take turns as the worst stay as they are

static FollowedConflict* find_same(ConflictList* list, const MixConflict* conflict) {
  for (size_t i = 0; i < list->count; ++i) {
    const MixConflict* const told = &list->items[i].told;
    if (told->masker_id == conflict->masker_id && told->masked_id == conflict->masked_id &&
        told->low_hz < conflict->high_hz && conflict->low_hz < told->high_hz) {
      return &list->items[i];
    }
  }
  return NULL;
}

static bool has_moved(const MixConflict* told, const MixConflict* now) {
  return fabsf(now->share - told->share) > MOVED_SHARE ||
         fabsf(log2f(now->low_hz / told->low_hz)) > MOVED_OCTAVES ||
         fabsf(log2f(now->high_hz / told->high_hz)) > MOVED_OCTAVES;
}

static void take_conflict(ConflictList* list, const MixConflict* conflict, float rank) {
  FollowedConflict* followed = find_same(list, conflict);
  if (!followed && list->count == MAX_FOLLOWED_CONFLICTS) {
    return;
  }
  if (!followed) {
    followed = &list->items[list->count++];
    *followed = (FollowedConflict){.rank = rank, .credit = -1};
  }
  if (!followed->listed || has_moved(&followed->told, conflict)) {
    followed->told = *conflict;
  }
  followed->rank += (rank - followed->rank) * RANK_STEP;
  followed->credit = followed->credit + 2 < MOST_CREDIT ? followed->credit + 2 : MOST_CREDIT;
  followed->listed = followed->listed || followed->credit >= CREDIT_TO_LIST;
}

void conflict_list_take(ConflictList* list, const MixConflicts* report) {
  for (size_t i = 0; i < list->count; ++i) {
    --list->items[i].credit;
  }
  for (uint32_t i = 0; i < report->count; ++i) {
    take_conflict(list, &report->conflicts[i], (float)i);
  }
  const size_t count = list->count;
  list->count = 0;
  for (size_t i = 0; i < count; ++i) {
    const FollowedConflict followed = list->items[i];
    if (followed.credit > 0) {
      size_t place = list->count++;
      for (; place > 0 && followed.rank + OVERTAKING_RANK < list->items[place - 1].rank; --place) {
        list->items[place] = list->items[place - 1];
      }
      list->items[place] = followed;
    }
  }
}

/// No finer than the model can tell: 55, 130, 2400.
static double round_hz(double hz) {
  const double step = fmax(5, pow(10, floor(log10(hz)) - 1));
  return step * round(hz / step);
}

static Line describe_range(double low_hz, double high_hz) {
  const bool in_khz = low_hz >= 1000;
  const Label low = label_short(in_khz ? low_hz / 1000 : low_hz, "");
  const Label high = label_short(in_khz ? high_hz / 1000 : high_hz, in_khz ? " kHz" : " Hz");
  return low_hz < high_hz ? line_printf("%s to %s", low.text, high.text)
                          : line_printf("%s", high.text);
}

Line conflict_describe(const MixConflict* conflict, const char* masker, const char* masked) {
  enum { PERCENT_STEP = 5 };
  return line_printf("%s hides %s at %s, %s %ld%% of %s", masker, masked,
                     describe_range(round_hz(conflict->low_hz), round_hz(conflict->high_hz)).text,
                     conflict->is_of_hits ? "on" : "for",
                     PERCENT_STEP * lroundf(conflict->share * 100 / PERCENT_STEP),
                     conflict->is_of_hits ? "its hits" : "its time");
}
