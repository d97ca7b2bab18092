#include "plugin/cpu/backend.h"
#include "plugin/engine/analyser.h"
#include "tests/support/testing.h"
#include "tests/unit/audio_side.h"
#include "tests/unit/job_checks.h"

#include <stdlib.h>

static Analyser* new_analyser(double sample_rate, Settings settings) {
  Analyser* const analyser = calloc(1, sizeof *analyser);
  assert_true(analyser_init(analyser, sample_rate, 2));
  audio_ring_restart(&analyser->link.audio);
  send_settings(&analyser->link, settings);
  return analyser;
}

static void free_analyser(Analyser* analyser) {
  analyser_destroy(analyser);
  free(analyser);
}

static void assert_within_plan(const Analyser* analyser, const Batch* batch) {
  assert_true(batch_has_room(batch, &(BatchLoad){0}));
  for (const Job* job = batch->jobs; job < &batch->jobs[batch->load.jobs]; ++job) {
    const uint32_t length = job->shape.kind == JOB_PERIODS ? job->periods.length : job->shape.size;
    assert_true(shape_set_has(&analyser->plan.shapes, job->shape));
    assert_at_most((job->shape.stereo ? job->right : job->input) + length, batch->load.samples);
  }
}

/// Analyses all that waits. Returns how many spectra came, of steps that each met an empty queue.
static uint32_t catch_up(Analyser* analyser, CpuBackend* cpu) {
  static GatherSpace space;
  uint32_t spectra = 0;
  while (analyser_poll(analyser)) {
    Batch* const batch = empty_batch();
    Share share;
    assert_true(analyser_gather(analyser, &space, batch, &share));
    assert_within_plan(analyser, batch);
    analyser_deliver(analyser, &share, batch, cpu_backend_run(cpu, batch), BACKEND_CPU);
    spectra += take_messages(&analyser->link, QUEUED_SPECTRUM);
  }
  return spectra;
}

static int open_cpu(void** state) {
  return !(*state = cpu_backend_new());
}

static int close_cpu(void** state) {
  cpu_backend_free(*state);
  return 0;
}

static Settings live_spectra(void) {
  Settings settings = plain_settings();
  settings.freewheel = settings.track_pitch = false;
  settings.send_spectrum = SPECTRUM_MAGNITUDE;
  return settings;
}

TEST(a_step_fits_an_empty_batch_and_an_empty_queue_whatever_the_settings) {
  const double rates[] = {MIN_SAMPLE_RATE, 11025, 48000, 96000, MAX_SAMPLE_RATE};
  Random random = {1};
  for (size_t round = 0; round < 150; ++round) {
    Settings settings = random_settings(&random);
    settings.freewheel = true;
    const double rate = rates[round % COUNT_OF(rates)];
    Analyser* const analyser = new_analyser(rate, settings);
    const uint32_t step = plan_step_limit(&settings, rate);
    send_noise(&analyser->link, settings.fft_size);
    send_noise(&analyser->link, step);
    assert_int_equal(catch_up(analyser, *state),
                     settings.send_spectrum ? step / settings.hop_samples + 1 : 0);
    assert_int_equal(analyser->readings.dropped, 0);
    free_analyser(analyser);
  }
}

TEST(a_batch_that_is_too_full_changes_nothing) {
  static GatherSpace space;
  Analyser* const analyser = new_analyser(48000, live_spectra());
  send_noise(&analyser->link, 8192);
  assert_true(analyser_poll(analyser));
  Batch* const batch = empty_batch();
  batch_reserve_samples(batch, BATCH_MAX_SAMPLES - 4096);
  assert_false(analyser_gather(analyser, &space, batch, &(Share){0}));
  assert_int_equal(batch->load.jobs, 0);
  assert_int_equal(catch_up(analyser, *state), 9);
  free_analyser(analyser);
}

TEST(live_analysis_that_fell_behind_resumes_at_the_present) {
  Analyser* const analyser = new_analyser(48000, live_spectra());
  for (int block = 0; block < 40; ++block) {
    send_noise(&analyser->link, 1024);
  }
  assert_int_equal(catch_up(analyser, *state), 2);
  assert_int_equal(analyser->readings.dropped, (40 * 1024 - 4096) / 512 + 1 - 2);
  free_analyser(analyser);
}

TEST(every_frame_is_either_sent_or_counted) {
  Random random = {2};
  Analyser* const analyser = new_analyser(48000, live_spectra());
  int64_t samples = 0;
  int64_t sent = 0;
  for (int round = 0; round < 100; ++round) {
    for (uint32_t blocks = 1 + random_below(&random, 8); blocks; --blocks) {
      const uint32_t count = 4096 + random_below(&random, round % 3 ? 100 : 60000);
      send_noise(&analyser->link, count);
      samples += count;
    }
    sent += catch_up(analyser, *state);
    assert_int_equal(sent + analyser->readings.dropped, (samples - 4096) / 512 + 1);
  }
  assert_true(sent && analyser->readings.dropped);
  free_analyser(analyser);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_step_fits_an_empty_batch_and_an_empty_queue_whatever_the_settings),
      cmocka_unit_test(a_batch_that_is_too_full_changes_nothing),
      cmocka_unit_test(live_analysis_that_fell_behind_resumes_at_the_present),
      cmocka_unit_test(every_frame_is_either_sent_or_counted),
  };
  return cmocka_run_group_tests(tests, open_cpu, close_cpu);
}
