// No memory and no threads.
#include "tests/faults/trouble.h"
#include "tests/stand_in/clock.h"
#include "tests/stand_in/resources.h"

#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

/// First, since FFTW sets up its planner only once.
TEST(each_allocation_of_fftw_may_fail) {
  resources_run_short(SHORTAGE_FFT_FIRST, 0);
  Rig* const rig = trouble_rig(false);
  rig_set(rig, PORT_TRACK_PITCH, 1);
  assert_renders(rig);
  assert_true(resources_refused() > 100);
  assert_string_equal(rig_log(), "");
  end_trouble();
}

static void* rush_the_clock(void* is_done) {
  while (!*(atomic_bool*)is_done) {
    clock_skip(0.1);
    nap();
  }
  return NULL;
}

TEST(cleanup_returns_while_fftw_waits_for_memory) {
  resources_run_short(SHORTAGE_FFT, 0);
  Rig* const rig = trouble_rig(true);
  rig_play(rig, rig_noise(1000, 0.1, 1), NULL, 1000);
  while (!resources_refused()) {
    nap();
  }
  atomic_bool is_done = false;
  pthread_t rusher;
  pthread_create(&rusher, NULL, rush_the_clock, &is_done);
  rig_free(rig);
  is_done = true;
  pthread_join(rusher, NULL);
  assert_true(resources_held());
  resources_run_short(SHORTAGE_NONE, 0);
  wait_until_nothing_is_held();
}

static void assert_each_request_may_fail(Shortage shortage) {
  unsigned refusals = 0;
  unsigned fallbacks = 0;
  bool was_refused = true;
  for (unsigned spared = 0; was_refused; ++spared) {
    resources_run_short(shortage, spared);
    Rig* const rig = rig_try_new((RigOptions){0});
    was_refused = resources_refused();
    if (!rig) {
      ++refusals;
      assert_int_equal(rig_log_lines(), 1);
      assert_non_null(strstr(rig_log(), "no memory or no thread"));
    } else {
      assert_renders(for_trouble(rig));
      was_refused = resources_refused();
      if (*status_reason(rig)) {
        ++fallbacks;
        resources_run_short(SHORTAGE_NONE, 0); // The log needs a thread too
        assert_fell_back(rig, "no memory");
      }
    }
    end_trouble();
  }
  assert_true(refusals >= 5 && fallbacks >= 5);
}

TEST(any_allocation_or_thread_start_may_fail_once) {
  assert_each_request_may_fail(SHORTAGE_ONCE);
}

TEST(any_allocation_or_thread_start_may_be_the_first_of_many_to_fail) {
  assert_each_request_may_fail(SHORTAGE_LASTING);
}

TEST(an_instance_that_is_refused_does_not_disturb_another) {
  resources_run_short(SHORTAGE_NONE, 0);
  Rig* const running = trouble_rig(false);
  assert_renders(running); // Its stages take their memory when first wanted
  for (unsigned spared = 0; !spared || resources_refused(); ++spared) {
    resources_run_short(SHORTAGE_LASTING, spared);
    const bool was_made = rig_try_new((RigOptions){.stereo = true});
    assert_int_equal(was_made, !resources_refused());
    assert_renders(running);
  }
  end_trouble();
}

int main(void) {
  const struct CMUnitTest tests[] = {
      ON_CPU(each_allocation_of_fftw_may_fail),
      ON_CPU(cleanup_returns_while_fftw_waits_for_memory),
      ON_VULKAN(any_allocation_or_thread_start_may_fail_once),
      ON_VULKAN(any_allocation_or_thread_start_may_be_the_first_of_many_to_fail),
      ON_CPU(an_instance_that_is_refused_does_not_disturb_another),
  };
  return cmocka_run_group_tests(tests, trouble_open, rig_close);
}
