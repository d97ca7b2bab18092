// The governor, against made-up machines whose costs are known.
#include "plugin/engine/governor.h"
#include "tests/support/random.h"
#include "tests/support/testing.h"

#define LEAST_LOAD 0.05
#define TICK_SECONDS 0.02

/// Shares of a core, or of the time, that the same work takes.
typedef struct {
  double cpu;
  double gpu;
  double gpu_host;
  double jitter; ///< Each varies by up to this share
} Machine;

static Governor governor;
static Random noise;
static double now_seconds;

static void start(void) {
  governor = (Governor){0};
  now_seconds = 0;
}

/// Returns how often the choice changed.
static unsigned play(Machine machine, double seconds) {
  unsigned changes = 0;
  for (long tick = 0; tick < lround(seconds / TICK_SECONDS); ++tick) {
    const bool on_gpu = governor.wants_gpu;
    const double scale =
        TICK_SECONDS * (1 + random_between(&noise, -machine.jitter, machine.jitter));
    effort_add(on_gpu ? &governor.gpu : &governor.cpu,
               (Effort){machine.cpu, scale * (on_gpu ? machine.gpu : machine.cpu),
                        scale * (on_gpu ? machine.gpu_host : machine.cpu), 1});
    governor_update(&governor, now_seconds += TICK_SECONDS, LEAST_LOAD);
    changes += governor.wants_gpu != on_gpu;
  }
  return changes;
}

TEST(light_work_never_tries_even_the_best_gpu) {
  start();
  assert_int_equal(play((Machine){0.01, 0.001, 0.001, 0.5}, 600), 0);
}

TEST(a_gpu_that_is_faster_or_spares_the_host_is_kept) {
  const Machine machines[] = {{0.3, 0.1, 0.4, 0.3}, {0.3, 0.5, 0.05, 0.3}};
  for (size_t i = 0; i < COUNT_OF(machines); ++i) {
    start();
    assert_int_equal(play(machines[i], 600), 1);
  }
}

TEST(a_gpu_that_is_worse_or_answers_late_is_left_within_seconds) {
  const Machine machines[] = {{0.3, 0.5, 0.4, 0.3}, {0.3, 2, 0.01, 0}};
  for (size_t i = 0; i < COUNT_OF(machines); ++i) {
    start();
    assert_int_equal(play(machines[i], 3), 2);
    assert_true(governor.has_refused_gpu);
  }
}

TEST(it_goes_back_when_the_gpu_slows_down_or_the_work_ends_but_not_for_a_hiccup) {
  const Machine good = {0.3, 0.1, 0.1, 0};
  const Machine later[] = {{0.3, 0.6, 0.6, 0}, {0.001, 0.0005, 0.0005, 0}};
  for (size_t i = 0; i < COUNT_OF(later); ++i) {
    start();
    play(good, 5);
    assert_int_equal(play(later[i], 1) + play(good, 2), 0);
    assert_int_equal(play(later[i], 5), 1);
  }
}

TEST(no_steady_machine_makes_it_flap) {
  Random random = {1};
  for (int round = 0; round < 50; ++round) {
    const double cpu = random_between(&random, 0.02, 0.5);
    const double gpu = cpu * random_between(&random, 0.6, 1.3);
    start();
    assert_at_most(play((Machine){cpu, gpu, gpu, 0.5}, 1800), 12); // Six tries in half an hour
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(light_work_never_tries_even_the_best_gpu),
      cmocka_unit_test(a_gpu_that_is_faster_or_spares_the_host_is_kept),
      cmocka_unit_test(a_gpu_that_is_worse_or_answers_late_is_left_within_seconds),
      cmocka_unit_test(it_goes_back_when_the_gpu_slows_down_or_the_work_ends_but_not_for_a_hiccup),
      cmocka_unit_test(no_steady_machine_makes_it_flap),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
