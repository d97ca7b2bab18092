#include "plugin/notes/cutter.h"

#include "plugin/jobs/meters.h"
#include "plugin/pitch/arithmetic.h"

#include <math.h>

/// Notes begin at least 80 ms apart.
#define SHORTEST_STEPS 16
/// A pitch that is left within 100 ms of the onset was a scoop, or the note before still ringing.
#define YOUNG_STEPS 20
/// A note is dated back at most 200 ms, and "recent" means as long.
#define RECENT_STEPS 40
/// A note outlasts a gap of 60 ms in its pitch, and is heard a little longer than it is tracked.
#define GAP_STEPS 12
#define RELEASE_STEPS 4

/// Within this many semitones, a pitch is on the note. Up to the second it may be vibrato.
#define ON_NOTE 0.6F
#define WIDEST_VIBRATO 2.5F
/// The area beyond ON_NOTE that no swing of vibrato reaches. A semitone takes 150 ms to fill it.
#define NEW_NOTE_AREA 12.0F
/// A note that has not been on its pitch for this long may have begun on a crest of vibrato. The
/// next must then hold for longer than a trough does.
#define CREST_STEPS 24
#define TROUGH_STEPS 9.0F
/// Nor does vibrato stay this flat for this long, as a fret or a key does.
#define FLAT_SEMITONES 0.14F
#define FLAT_STEPS 12

/// A pitch must hold this much longer if no attack announced it, and if it is a whole fraction of
/// the last note's: two notes that overlap repeat at such a period.
#define UNANNOUNCED_STEPS 3.0F
#define UNDERTONE_STEPS 16.0F

/// A note is struck again if the bands and the level rise by these. A vowel that changes does only
/// the first. With no attack, the level must dip and recover by more than it does under vibrato.
#define STRIKE_RISE_DB 2.0F
#define STRIKE_SWELL_DB 4.0F
#define STRIKE_STEPS 4
#define DIP_DB 4.0F
#define CLIMB_RISE_DB 1.5F
#define CREST_FALL_DB_A_STEP 0.1F
/// A real attack blurs the pitch. If that stays this clear, the bands must rise by more than they
/// do where vibrato sweeps a violin's partials over its resonances.
#define UNBLURRED_CLARITY 0.92F
#define UNBLURRED_RISE_DB 3.5F

/// A note has been stopped once it is this far under a decay of 50 dB a second.
#define STOPPED_DB 15.0F
#define DECAY_DB_A_STEP 0.25F
/// Sound this far under a note is not part of it: before it a consonant, and after it a tail.
#define FAINT_DB 12.0F
/// Sound this far under the performer's level is the background, unless it is very clear.
#define BACKGROUND_DB 20.0F
#define LOUDEST_FALL_DB_A_STEP 0.015F
#define VERY_CLEAR 0.98F

/// The ring of a snare drum is noisy, and dies by 100 dB a second.
#define SNARE_CLARITY 0.96F
#define SNARE_DB_A_STEP 0.5F
/// A kick drum has no overtones, and dies by 35 dB a second. A bass string keeps to one or neither.
#define KICK_DB_A_STEP 0.175F

static int64_t later(int64_t a, int64_t b) {
  return a > b ? a : b;
}

static int64_t earlier(int64_t a, int64_t b) {
  return a < b ? a : b;
}

void cutter_reset(Cutter* cutter, int64_t first_step) {
  *cutter = (Cutter){.earliest = first_step, .loudest_db = SILENCE_DB};
}

/// Ends the note before `next`, from where another may begin.
static void end_note(Cutter* cutter, int64_t next) {
  const int64_t end = earlier(cutter->last_heard + 1 + RELEASE_STEPS, next);
  cutter->previous = cutter->note;
  cutter->previous.end = later(end, cutter->note.onset + 1);
  cutter->earliest = later(next, cutter->previous.end);
  cutter->is_sounding = false;
  cutter->cut.ended = true;
}

static void adopt_pitch(Cutter* cutter, const Hold* hold) {
  cutter->note.pitch = hold->pitch;
  cutter->count = hold->last - hold->first + 1;
  cutter->sum = (double)hold->pitch * (double)cutter->count;
  cutter->last_heard = cutter->last_pitched = hold->last;
  cutter->away = (Excursion){.first = hold->last + 1};
}

static void begin_note(Cutter* cutter, int64_t onset, float level_db, const Hold* hold) {
  cutter->note = (CutNote){.onset = onset, .level_db = level_db};
  adopt_pitch(cutter, hold);
  cutter->note_peak_db = SILENCE_DB;
  cutter->dip = (Dip){.crest_db = SILENCE_DB};
  cutter->is_sounding = cutter->cut.began = true;
  cutter->is_spent = false;
}

static float undertone_doubt(float pitch, float above) {
  const float ratio = exp2f((above - pitch) / 12);
  return ratio > 1.5F && fabsf(ratio / rintf(ratio) - 1) < 0.04F ? UNDERTONE_STEPS : 0;
}

static float level_of(const Trail* trail, const Hold* hold) {
  return trail_peak_db(trail, hold->first, hold->last + TRAIL_LEVEL_LEAD);
}

static bool is_tail(const Trail* trail, const Hold* hold) {
  return level_of(trail, hold) <
         trail_peak_db(trail, hold->last - 2 * RECENT_STEPS, hold->last) - FAINT_DB;
}

static bool is_snare(const Trail* trail, const Hold* hold) {
  const int64_t last = hold->last + TRAIL_LEVEL_LEAD;
  const float fall_db = level_of(trail, hold) - trail_at(trail, last)->level_db;
  const float steps = (float)(last - hold->first);
  return hold->clarity < SNARE_CLARITY && fall_db > SNARE_DB_A_STEP * steps;
}

/// The fall is to the lowest level, since the next kick may have begun by the end. The level of so
/// deep a sound ripples, so a short hold is judged with what led to it.
static bool is_kick(const Trail* trail, const Hold* hold) {
  int64_t first = hold->first;
  while (first > hold->last - YOUNG_STEPS && trail_at(trail, first - 1)->is_bare &&
         trail_at(trail, first - 1)->clarity > 0) {
    --first;
  }
  const float fall_db =
      trail_at(trail, first)->level_db - trail_lowest_db(trail, first, hold->last);
  return trail_at(trail, first)->is_bare && fall_db > KICK_DB_A_STEP * (float)(hold->last - first);
}

static float swell_db(const Trail* trail, int64_t at) {
  return trail_peak_db(trail, at, at + TRAIL_LEVEL_LEAD) -
         trail_lowest_db(trail, at - STRIKE_STEPS, at);
}

/// What an attack between two steps must rise by.
static float least_rise_db(const Trail* trail, int64_t first, int64_t last, float usual_db) {
  for (int64_t i = first - STRIKE_STEPS; i <= last; ++i) {
    if (trail_at(trail, i)->clarity < UNBLURRED_CLARITY) {
      return usual_db;
    }
  }
  return UNBLURRED_RISE_DB;
}

static bool is_struck(const Trail* trail, int64_t at) {
  const float rise_db = trail_at(trail, at)->rise_db;
  return rise_db > least_rise_db(trail, at, at, STRIKE_RISE_DB) &&
         rise_db >= trail_at(trail, at + 1)->rise_db && swell_db(trail, at) > STRIKE_SWELL_DB;
}

/// How far the level must climb from a valley at `first` to be a new note. With no attack in the
/// climb it takes twice as much, as a string's beats and a violin's vibrato can be deep.
static float climb_db(const Trail* trail, int64_t first, int64_t now) {
  first = later(first, now - RECENT_STEPS);
  const float least_db = least_rise_db(trail, first, now, CLIMB_RISE_DB);
  for (int64_t i = first; i <= now; ++i) {
    if (trail_at(trail, i)->rise_db > least_db) {
      return DIP_DB;
    }
  }
  return 2 * DIP_DB;
}

/// In a silence between notes.
static void await_note(Cutter* cutter, const Trail* trail, int64_t now, float least_doubt) {
  if (cutter->is_spent && is_struck(trail, now)) {
    cutter->is_spent = false;
    cutter->earliest = later(cutter->earliest, now - TRAIL_LEVEL_LEAD);
  }
  const int64_t first = later(cutter->earliest, now - RECENT_STEPS);
  Hold hold;
  if (trail_at(trail, now)->clarity <= 0) {
    return;
  }
  if (trail_is_drum(trail, first, now)) {
    cutter->is_spent = true;
    cutter->earliest = now;
    return;
  }
  if (!trail_find_hold(trail, first, now, least_doubt, &hold)) {
    return;
  }
  const float level_db = level_of(trail, &hold);
  int64_t start = trail_line_start(trail, first, hold.first);
  while (start < hold.first &&
         trail_at(trail, start + TRAIL_LEVEL_LEAD)->level_db < level_db - FAINT_DB) {
    ++start;
  }
  const int64_t attack = trail_find_attack(trail, cutter->earliest, earlier(start + 2, now), start,
                                           level_db - FAINT_DB);
  const bool follows = now - cutter->previous.end < RECENT_STEPS;
  const float doubt = (attack == TRAIL_NONE ? UNANNOUNCED_STEPS : least_doubt) +
                      (follows ? undertone_doubt(hold.pitch, cutter->previous.pitch) : 0);
  if (!trail_find_hold(trail, first, now, doubt, &hold) ||
      (level_db < cutter->loudest_db - BACKGROUND_DB && hold.clarity < VERY_CLEAR) ||
      (attack == TRAIL_NONE && is_tail(trail, &hold)) || is_snare(trail, &hold) ||
      is_kick(trail, &hold) ||
      (cutter->is_spent &&
       trail_at(trail, hold.first)->level_db <
           trail_lowest_db(trail, first, hold.first) + climb_db(trail, first, now))) {
    return;
  }
  begin_note(cutter, attack == TRAIL_NONE ? start : attack, level_db, &hold);
}

/// True when the level has just climbed out of a valley.
static bool has_dipped(Dip* dip, const Trail* trail, int64_t now) {
  const float level_db = trail_at(trail, now)->level_db;
  dip->crest_db = greater(dip->crest_db - CREST_FALL_DB_A_STEP, level_db);
  const bool is_deep = dip->crest_db - dip->valley_db >= DIP_DB;
  if (is_deep && level_db - dip->valley_db > climb_db(trail, dip->valley, now)) {
    dip->valley_db = level_db;
    return true;
  }
  if (!is_deep || level_db < dip->valley_db) {
    dip->valley_db = level_db;
    dip->valley = now;
  }
  return false;
}

static void follow_level(Cutter* cutter, const Trail* trail, int64_t now) {
  const float level_db = trail_at(trail, now)->level_db;
  const int64_t grown = cutter->note.onset + SHORTEST_STEPS;
  cutter->note_peak_db = greater(cutter->note_peak_db - DECAY_DB_A_STEP, level_db);
  if (now > grown && is_struck(trail, now)) {
    end_note(cutter, now);
  } else if (has_dipped(&cutter->dip, trail, now) && cutter->dip.valley > grown) {
    end_note(cutter, cutter->dip.valley);
  } else if (level_db < cutter->note_peak_db - STOPPED_DB) {
    end_note(cutter, now);
    cutter->is_spent = true;
  }
}

/// The pitch has left the note for `hold`, and no attack has cut between them.
static void move_on(Cutter* cutter, const Trail* trail, int64_t left, const Hold* hold) {
  if (left - cutter->note.onset < YOUNG_STEPS) {
    adopt_pitch(cutter, hold);
    return;
  }
  const float half_way = fabsf(hold->pitch - cutter->note.pitch) / 2;
  while (left < hold->first &&
         fabsf(trail_at(trail, left)->pitch - cutter->note.pitch) < half_way) {
    ++left;
  }
  const float level_db = level_of(trail, hold);
  const int64_t attack = trail_find_attack(trail, cutter->note.onset + SHORTEST_STEPS, hold->first,
                                           left, level_db - FAINT_DB);
  end_note(cutter, attack == TRAIL_NONE ? left : attack);
  if (attack == TRAIL_NONE && is_tail(trail, hold)) {
    cutter->is_spent = true;
  } else {
    begin_note(cutter, cutter->earliest, level_db, hold);
  }
}

static void follow_excursion(Cutter* cutter, const Trail* trail, int64_t now) {
  Excursion* const away = &cutter->away;
  const float pitch = trail_at(trail, now)->pitch;
  const float distance = fabsf(pitch - cutter->note.pitch);
  if (distance < WIDEST_VIBRATO) {
    away->sum += pitch;
    ++away->count;
    cutter->last_heard = now;
  }
  away->area += (distance < WIDEST_VIBRATO ? distance : WIDEST_VIBRATO) - ON_NOTE;
  const bool is_flat = trail_spread(trail, now - FLAT_STEPS + 1, now) <= FLAT_SEMITONES;
  if (away->area < NEW_NOTE_AREA && !is_flat) {
    return;
  }
  const bool may_be_trough = !is_flat && distance < WIDEST_VIBRATO && cutter->count < CREST_STEPS;
  const int64_t left = later(away->first, now - 2 * RECENT_STEPS);
  const float doubt = UNANNOUNCED_STEPS +
                      (may_be_trough ? TROUGH_STEPS : undertone_doubt(pitch, cutter->note.pitch));
  Hold hold;
  if (trail_find_hold(trail, left, now, doubt, &hold) &&
      fabsf(hold.pitch - cutter->note.pitch) >= ON_NOTE) {
    move_on(cutter, trail, left, &hold);
  }
}

static void follow_pitch(Cutter* cutter, const Trail* trail, int64_t now) {
  const TrailStep* const step = trail_at(trail, now);
  if (step->clarity <= 0) {
    if (now - cutter->last_pitched >= GAP_STEPS) {
      end_note(cutter, cutter->last_pitched + 1 + RELEASE_STEPS);
    }
    return;
  }
  cutter->last_pitched = now;
  if (fabsf(step->pitch - cutter->note.pitch) >= ON_NOTE) {
    follow_excursion(cutter, trail, now);
    return;
  }
  cutter->sum += cutter->away.sum + step->pitch;
  cutter->count += cutter->away.count + 1;
  cutter->note.pitch = (float)(cutter->sum / (double)cutter->count);
  cutter->away = (Excursion){.first = now + 1};
  cutter->last_heard = now;
}

Cut cutter_step(Cutter* cutter, const Trail* trail, int64_t now, float credit_steps) {
  cutter->cut = (Cut){0};
  cutter->loudest_db =
      greater(cutter->loudest_db - LOUDEST_FALL_DB_A_STEP, trail_at(trail, now)->level_db);
  if (cutter->is_sounding && now <= cutter->last_heard) {
    return cutter->cut; // A hurried note is ahead of the trail
  }
  if (cutter->is_sounding) {
    follow_level(cutter, trail, now);
  }
  if (cutter->is_sounding) {
    follow_pitch(cutter, trail, now);
  }
  if (!cutter->is_sounding) {
    await_note(cutter, trail, now, -credit_steps);
  }
  return cutter->cut;
}

Cut cutter_hurry(Cutter* cutter, const Trail* trail, CutNote guess) {
  cutter->cut = (Cut){0};
  const float before_db = trail_at(trail, guess.onset - STRIKE_STEPS)->level_db;
  if (guess.onset <
          (cutter->is_sounding ? cutter->note.onset + SHORTEST_STEPS : cutter->earliest) ||
      guess.level_db < cutter->loudest_db - BACKGROUND_DB ||
      guess.level_db < before_db + STRIKE_SWELL_DB) {
    return cutter->cut;
  }
  if (cutter->is_sounding) {
    cutter->last_heard += TRAIL_RISE_LEAD;
    end_note(cutter, guess.onset);
  }
  begin_note(cutter, guess.onset, guess.level_db, &(Hold){guess.end, guess.end, guess.pitch, 1});
  return cutter->cut;
}

Cut cutter_stop(Cutter* cutter) {
  cutter->cut = (Cut){0};
  if (cutter->is_sounding) {
    end_note(cutter, cutter->last_heard + 1);
  }
  return cutter->cut;
}
