#include "plugin/dsp/taper.h"
#include "tests/support/signals.h"
#include "tests/support/testing.h"
#include "tests/support/textbook.h"

#include <stdlib.h>

enum { SIZE = 4096 };

TEST(each_taper_is_its_formula_scaled_to_sum_to_two) {
  static float tapers[FORM_COUNT * SIZE];
  for (TaperShape shape = 0; shape < TAPER_COUNT; ++shape) {
    taper_fill(shape, SIZE, tapers);
    double sum = 0;
    double square_sum = 0;
    for (int n = 0; n < SIZE; ++n) {
      sum += textbook_taper(shape, SIZE, n);
      square_sum += pow(textbook_taper(shape, SIZE, n), 2);
    }
    for (int n = 0; n < SIZE; ++n) {
      assert_near(tapers[n] * sum / 2, textbook_taper(shape, SIZE, n), 1e-7);
    }
    assert_near(taper_noise_bins(shape, SIZE), SIZE * square_sum / (sum * sum), 1e-9);
  }
}

TEST(the_response_is_that_of_a_sine_between_bins) {
  for (TaperShape shape = 0; shape < TAPER_COUNT; ++shape) {
    for (int eighths = 0; eighths <= 12; ++eighths) {
      float* const sine = signal_new(SIZE);
      signal_add_sine(sine, SIZE, (1024 + eighths / 8.0) / SIZE, 1);
      TextbookFrame* const frame = textbook_frame_new(sine, NULL, SIZE, shape);
      assert_near(taper_response(shape, eighths / 8.0), textbook_bin(frame, 1024).magnitude, 1e-3);
      textbook_frame_free(frame);
      free(sine);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(each_taper_is_its_formula_scaled_to_sum_to_two),
      cmocka_unit_test(the_response_is_that_of_a_sine_between_bins),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
