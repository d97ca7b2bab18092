// The textbook's results for JOB_PERIODS.
#include "tests/support/testing.h"
#include "tests/support/textbook.h"
#include "tests/unit/job_checks.h"

static void vary(Job* job, Random* random) {
  job->input += random_below(random, 2);
  job->right += random_below(random, 2);
  job->periods.length = 288 + random_below(random, 40);
  job->periods.first_lag = PEAK_REACH + random_below(random, 20);
  job->periods.last_lag = PERIODS_LAG_LIMIT - PEAK_REACH - 1 - random_below(random, 40);
}

/// McLeod's normalised square difference.
static double likeness(const float* left, const float* right, uint32_t length, uint32_t lag) {
  const double ends = textbook_lag(left, right, length - lag, 0) +
                      textbook_lag(&left[lag], right ? &right[lag] : NULL, length - lag, 0);
  return 2 * textbook_lag(left, right, length, lag) / ends;
}

static void assert_periods(const Job* job, const float* left, const float* right,
                           const float* results) {
  const Periods* const got = (const Periods*)results;
  const uint32_t length = job->periods.length;
  const double energy = textbook_lag(left, right, length, 0) * (right ? 2 : 1);
  assert_near(got->energy, energy, 1e-5 * energy);
  uint32_t count = 0;
  for (uint32_t lag = job->periods.first_lag; lag <= job->periods.last_lag; ++lag) {
    const double before = likeness(left, right, length, lag - 1);
    const double top = likeness(left, right, length, lag);
    const double after = likeness(left, right, length, lag + 1);
    if (top > LOWEST_PEAK && top > before && top >= after) {
      // Near a parabola's, since these peaks are wide
      const double offset = (after - before) / (4 * top - 2 * (after + before));
      assert_near(got->peaks[count].lag, lag + offset, 0.1);
      assert_near(got->peaks[count].height, top + offset * (after - before) / 4, 0.005);
      ++count;
    }
  }
  assert_near(got->count, count, 0);
}

const JobCheck JOB_PERIODS_CHECK = {vary, assert_periods};
