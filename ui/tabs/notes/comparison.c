#include "ui/tabs/notes/comparison.h"

#include "ui/draw/note_bars.h"

/// A partner's cost is 1 for each of these that it lies away. A wrong note costs at most 2, so
/// that it still finds the note that it stands for.
static const double COST_SECONDS = 0.25;
static const double COST_SEMITONES = 1.5;
static const double MOST_PITCH_COST = 2;
/// For a note that has a partner already, as when a breath splits the one that is sung to it.
static const double SHARING_COST = 1.5;
/// Any dearer, and it is a note that the take does not have.
static const double MOST_COST = 3;

enum { LEAST_NOTES_FOR_DRIFT = 4 };

static double semitones_between(const TimedNote* sung, const TimedNote* model) {
  return remainder((double)sung->pitch - model->pitch, 12);
}

static double cost_of(const TimedNote* sung, double seconds, const TimedNote* model,
                      bool is_taken) {
  const double time_cost = is_taken
                               ? SHARING_COST + fmax(seconds - model->end_seconds, 0) / COST_SECONDS
                               : fabs(seconds - model->onset_seconds) / COST_SECONDS;
  return time_cost + fmin(fabs(semitones_between(sung, model)) / COST_SEMITONES, MOST_PITCH_COST);
}

void compare_with_take(NoteSeries sung, NoteSeries model, double shift_seconds, bool is_free,
                       float* cents) {
  size_t next = 0; // The first of the model's that is still to be sung
  for (size_t i = 0; i < sung.count; ++i) {
    const TimedNote* const note = &sung.items[i];
    const double seconds = note->onset_seconds - shift_seconds;
    const TimedNote* partner = NULL;
    double cheapest = MOST_COST;
    for (size_t j = next ? next - 1 : 0;
         j < model.count && model.items[j].onset_seconds < seconds + MOST_COST * COST_SECONDS;
         ++j) {
      const double cost = cost_of(note, seconds, &model.items[j], j < next);
      partner = cost < cheapest ? &model.items[j] : partner;
      cheapest = fmin(cost, cheapest);
    }
    cents[i] = partner ? (float)(100 * semitones_between(note, partner)) : NAN;
    if (partner && partner >= &model.items[next]) {
      next = (size_t)(partner - model.items) + 1;
      shift_seconds = is_free ? note->onset_seconds - partner->onset_seconds : shift_seconds;
    }
  }
}

void compare_with_keys(NoteSeries sung, float* cents) {
  for (size_t i = 0; i < sung.count; ++i) {
    cents[i] = cents_of(sung.items[i].pitch);
  }
}

Intonation intonation_of(NoteSeries sung, const float* cents) {
  Intonation sums = {0};
  double first = 0, t = 0, sum_t = 0, sum_tt = 0, sum_c = 0, sum_tc = 0;
  for (size_t i = 0; i < sung.count; ++i) {
    if (!isnan(cents[i])) {
      first = sums.count++ ? first : sung.items[i].onset_seconds;
      t = sung.items[i].onset_seconds - first;
      sums.mean_cents += fabsf(cents[i]);
      sums.in_tune += fabsf(rintf(cents[i])) <= IN_TUNE_CENTS;
      sum_t += t;
      sum_tt += t * t;
      sum_c += cents[i];
      sum_tc += t * cents[i];
    }
  }
  const double n = fmax((double)sums.count, 1);
  const double spread = n * sum_tt - sum_t * sum_t;
  const bool has_drift = sums.count >= LEAST_NOTES_FOR_DRIFT && spread > 0;
  return (Intonation){sums.count, sums.mean_cents / n, sums.in_tune / n, has_drift,
                      has_drift ? t * (n * sum_tc - sum_t * sum_c) / spread : 0};
}
