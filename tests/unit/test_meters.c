#include "plugin/jobs/meters.h"
#include "tests/support/random.h"
#include "tests/support/signals.h"
#include "tests/support/testing.h"
#include "tests/support/textbook.h"

#include <stdlib.h>

enum { SIZE = 2048, BIN_HZ = 10 };

static Meters read(TaperShape taper, MeterSums sums) {
  return meters_read(&(Job){.shape = {JOB_METERS, SIZE, false}, .frame = {taper, BIN_HZ, 16}},
                     &sums);
}

TEST(a_peak_between_bins_is_placed_with_every_taper) {
  Random random = {1};
  for (int round = 0; round < 60; ++round) {
    const TaperShape taper = (TaperShape)(round % TAPER_COUNT);
    const double bins = 500 + random_between(&random, -0.5, 0.5);
    float* const sine = signal_new(SIZE);
    signal_add_sine(sine, SIZE, bins / SIZE, 0.1);
    TextbookFrame* const frame = textbook_frame_new(sine, NULL, SIZE, taper);
    MeterSums sums = {.peak_bin = 500};
    for (uint32_t i = 0; i < 3; ++i) {
      sums.peak_power[i] = (float)pow(textbook_bin(frame, 499 + i).magnitude, 2);
    }
    // The rectangular taper's side lobes say little about a sine that is nearly on a bin.
    assert_near(read(taper, sums).peak_hz / BIN_HZ, bins,
                taper == TAPER_RECTANGULAR ? 0.05 : 0.002);
    assert_near(read(taper, sums).peak_db, -20, 0.05);
    textbook_frame_free(frame);
    free(sine);
  }
}

TEST(levels_count_from_a_full_scale_sine) {
  const MeterSums sums = {.signal_energy = SIZE / 2.0F, .band_power = {[3] = 1.5F}};
  assert_near(read(TAPER_PERIODIC_HANN, sums).level_db, 0, 1e-6);
  assert_near(read(TAPER_PERIODIC_HANN, sums).band_db[3], 0, 1e-6);
  assert_near(decibels_of_power(1e-30), -200, 0);
}

TEST(quant_snr_has_fixed_ends) {
  assert_near(read(0, (MeterSums){.signal_energy = 10, .error_energy = 1e-3F}).quant_snr_db, 40,
              1e-5);
  assert_near(read(0, (MeterSums){.signal_energy = 1, .error_energy = 1e-30F}).quant_snr_db, 200,
              0);
  assert_near(read(0, (MeterSums){.signal_energy = 1}).quant_snr_db, 200, 0);
}

TEST(no_sums_read_as_silence) {
  const Meters silence = meters_of_silence();
  const Meters got = read(TAPER_HANN, (MeterSums){0});
  assert_memory_equal(&got, &silence, sizeof got);
  assert_near(got.level_db, -200, 0);
  assert_near(got.quant_snr_db, 0, 0);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_peak_between_bins_is_placed_with_every_taper),
      cmocka_unit_test(levels_count_from_a_full_scale_sine),
      cmocka_unit_test(quant_snr_has_fixed_ends),
      cmocka_unit_test(no_sums_read_as_silence),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
