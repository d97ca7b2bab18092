#include "plugin/dsp/bit_meter.h"
#include "tests/support/random.h"
#include "tests/support/signals.h"
#include "tests/support/testing.h"

#include <stdlib.h>

enum { RATE = 48000, LENGTH = 3 * RATE / 2 };

static float* music(uint64_t seed) {
  float* const samples = signal_new(LENGTH);
  signal_add_harmonics(samples, LENGTH, 220.0 / RATE, 0.3, 1, 3);
  signal_add_noise(samples, LENGTH, 0.02, seed);
  return samples;
}

static float* sine(double hz) {
  float* const samples = signal_new(LENGTH);
  signal_add_sine(samples, LENGTH, hz / RATE, 0.9);
  return samples;
}

static float* quantised(float* samples, int bits) {
  for (size_t i = 0; i < LENGTH; ++i) {
    samples[i] = ldexpf(rintf(ldexpf(samples[i], bits - 1)), 1 - bits);
  }
  return samples;
}

static float* amplified(float* samples, double gain_db, float offset) {
  const float gain = (float)pow(10, gain_db / 20);
  for (size_t i = 0; i < LENGTH; ++i) {
    samples[i] = samples[i] * gain + offset;
  }
  return samples;
}

static double bits_after_gain(int bits, double gain_db) {
  return bits - gain_db / (20 * log10(2));
}

/// Feeds the first `count` samples, frees them all, and reads the meter.
static float feed(BitMeter* meter, float* samples, size_t count) {
  bit_meter_feed(meter, samples, count);
  free(samples);
  return bit_meter_bits(meter);
}

static float reading(float* samples) {
  BitMeter* const meter = bit_meter_new(RATE);
  const float bits = feed(meter, samples, LENGTH);
  bit_meter_free(meter);
  return bits;
}

TEST(word_lengths_read_exactly) {
  for (int bits = 4; bits <= 24; ++bits) {
    assert_near(reading(quantised(music(1), bits)), bits, 0);
    assert_near(reading(quantised(sine(997), bits)), bits, 0);
  }
}

TEST(silence_reads_0_and_float_audio_32) {
  assert_near(reading(signal_new(LENGTH)), 0, 0);
  assert_near(reading(music(1)), 32, 0);
  assert_near(reading(amplified(music(1), -150, 0)), 32, 0);
  assert_near(reading(amplified(music(1), -20, 0.7F)), 32, 0);
  assert_near(reading(quantised(music(1), 25)), 32, 0);
  assert_near(reading(sine(1000)), 32, 0);
  assert_near(reading(sine(440)), 32, 0);
}

TEST(any_gain_moves_the_reading_by_6_db_a_bit) {
  Random random = {1};
  for (uint64_t seed = 0; seed < 40; ++seed) {
    const int bits = 8 + (int)random_below(&random, 14);
    const double gain_db = random_between(&random, -17, 12);
    assert_near(reading(amplified(quantised(music(seed), bits), gain_db, 0)),
                bits_after_gain(bits, gain_db), 0.006);
  }
}

TEST(cd_audio_3_db_down_reads_16_5_whatever_it_holds) {
  assert_near(reading(amplified(quantised(sine(1000), 16), -3, 0)), 16.5, 0);
  assert_near(reading(amplified(quantised(sine(20), 16), -3, 0)), 16.5, 0);
  // A few steps of dither alone, and loud audio with no small samples
  assert_near(reading(amplified(quantised(amplified(music(1), -80, 0), 16), -3, 0)), 16.5, 0);
  assert_near(reading(amplified(quantised(amplified(music(1), -9, 0.7F), 16), -3, 0)), 16.5, 0);
}

TEST(an_offset_or_a_24_bit_file_does_not_hide_the_grid) {
  assert_near(reading(amplified(quantised(music(1), 16), -3, 0.1234F)), 16.5, 0);
  assert_near(reading(amplified(quantised(music(1), 8), 0, 1.0F / 256)), 8, 0);
  assert_near(reading(quantised(amplified(quantised(music(1), 16), -3, 0), 24)), 16.5, 0);
}

TEST(one_sample_off_the_grid_counts) {
  float* samples = quantised(music(1), 16);
  samples[RATE] += 0x1p-19F;
  assert_near(reading(samples), 20, 0);

  samples = amplified(quantised(music(1), 16), -3, 0);
  samples[RATE] += 0x1p-17F;
  assert_near(reading(samples), 32, 0);
}

TEST(the_reading_covers_about_a_second) {
  BitMeter* const meter = bit_meter_new(RATE);
  assert_near(feed(meter, music(1), LENGTH), 32, 0);
  assert_near(feed(meter, quantised(music(2), 16), RATE * 8 / 10), 32, 0);
  assert_near(feed(meter, quantised(music(3), 16), RATE / 2), 16, 0);
  assert_near(feed(meter, amplified(quantised(music(4), 16), -3, 0), RATE / 4), 32, 0);
  assert_near(feed(meter, amplified(quantised(music(5), 16), -3, 0), LENGTH), 16.5, 0);
  assert_near(feed(meter, amplified(quantised(music(6), 8), -3, 0), LENGTH), 8.5, 0);
  assert_near(feed(meter, signal_new(LENGTH), RATE / 2), 8.5, 0);
  assert_near(feed(meter, signal_new(LENGTH), RATE), 0, 0);

  assert_near(feed(meter, music(1), LENGTH), 32, 0);
  bit_meter_reset(meter);
  assert_near(bit_meter_bits(meter), 0, 0);
  assert_near(feed(meter, quantised(music(1), 12), RATE / 10), 12, 0);
  bit_meter_free(meter);
}

TEST(few_levels_give_the_grid_that_they_span) {
  float* const square = sine(100);
  for (size_t i = 0; i < LENGTH; ++i) {
    square[i] = square[i] < 0 ? -0.125F : 0.125F;
  }
  assert_near(reading(square), 3, 0);
  assert_near(reading(amplified(signal_new(LENGTH), 0, 0.3F)), log2(2 / 0.3), 0.006);
  assert_near(reading(amplified(signal_new(LENGTH), 0, 1e6F)), 1, 0);
}

TEST(a_short_burst_suggests_no_coarser_grid_than_it_has) {
  BitMeter* const meter = bit_meter_new(RATE);
  for (uint64_t seed = 0; seed < 300; ++seed) {
    float* const samples = signal_new(LENGTH);
    signal_add_noise(samples, 32 + seed, 0.1, seed);
    bit_meter_reset(meter);
    assert_near(feed(meter, quantised(samples, 20), RATE / 10), 20, 0);
  }
  bit_meter_free(meter);
}

TEST(splitting_and_rate_change_nothing) {
  static const double rates[] = {4000, 44100, 2 * 768000};
  float* const samples = amplified(quantised(music(1), 16), -3, 0);
  Random random = {2};
  for (size_t i = 0; i < COUNT_OF(rates); ++i) {
    BitMeter* const meter = bit_meter_new(rates[i]);
    for (size_t at = 0, count = 0; at + count <= LENGTH; count = random_below(&random, 700)) {
      bit_meter_feed(meter, samples + at, count);
      at += count;
    }
    assert_near(bit_meter_bits(meter), 16.5, 0);
    bit_meter_free(meter);
  }
  free(samples);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(word_lengths_read_exactly),
      cmocka_unit_test(silence_reads_0_and_float_audio_32),
      cmocka_unit_test(any_gain_moves_the_reading_by_6_db_a_bit),
      cmocka_unit_test(cd_audio_3_db_down_reads_16_5_whatever_it_holds),
      cmocka_unit_test(an_offset_or_a_24_bit_file_does_not_hide_the_grid),
      cmocka_unit_test(one_sample_off_the_grid_counts),
      cmocka_unit_test(the_reading_covers_about_a_second),
      cmocka_unit_test(few_levels_give_the_grid_that_they_span),
      cmocka_unit_test(a_short_burst_suggests_no_coarser_grid_than_it_has),
      cmocka_unit_test(splitting_and_rate_change_nothing),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
