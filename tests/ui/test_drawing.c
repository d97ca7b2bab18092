// Axes, labels, text and colour maps.
#include "plugin/protocol/utf8.h"
#include "tests/support/random.h"
#include "tests/support/testing.h"
#include "tests/ui/pixels.h"
#include "ui/draw/colour_map.h"
#include "ui/draw/keyboard.h"
#include "ui/draw/rulers.h"
#include "ui/draw/text.h"

#include <string.h>

static Axis random_axis(Random* random) {
  const double low = pow(10, random_between(random, 1, 4));
  return (Axis){low, low * pow(10, random_between(random, 0.03, 3)),
                (int)random_below(random, 3000) + 100, random_below(random, 2),
                random_below(random, 2)};
}

TEST(an_octave_takes_the_same_room_anywhere_on_a_log_axis) {
  const Axis axis = {25, 25600, 500, true, true};
  assert_near(axis_pixel(&axis, 25), 500, 1e-9);
  assert_near(axis_pixel(&axis, 50), 450, 1e-9);
  assert_near(axis_pixel(&axis, 12800), 50, 1e-9);
  assert_near(axis_value(&(Axis){-8, 0, 800, false, false}, 300), -5, 1e-9);
}

TEST(values_and_pixels_convert_both_ways) {
  Random random = {1};
  for (int i = 0; i < 2000; ++i) {
    const Axis axis = random_axis(&random);
    const double pixel = random_between(&random, 0, axis.length_px);
    assert_near(axis_pixel(&axis, axis_value(&axis, pixel)), pixel, 1e-6);
  }
}

TEST(ticks_lie_on_the_axis_and_keep_their_distance) {
  Random random = {2};
  for (int i = 0; i < 500; ++i) {
    Axis axis = random_axis(&random);
    const bool clock = i % 4 == 0;
    axis.logarithmic = axis.logarithmic && !clock;
    const Ticks ticks = clock ? axis_clock_ticks(&axis, 20) : axis_ticks(&axis, 20);
    assert_true(ticks.count > 0);
    for (size_t a = 0; a < ticks.count; ++a) {
      const double pixel = axis_pixel(&axis, ticks.values[a]);
      assert_near(pixel, axis.length_px / 2.0, axis.length_px / 2.0 + 1e-3);
      for (size_t b = 0; b < a; ++b) {
        assert_at_most(19.999, fabs(pixel - axis_pixel(&axis, ticks.values[b])));
      }
    }
  }
}

TEST(numbers_and_notes_read_as_people_write_them) {
  assert_string_equal(label_number(-6.04, 1, " dB").text, "−6.0 dB");
  assert_string_equal(label_number(-0.04, 1, "").text, "0.0");
  assert_string_equal(label_number(9.996, 2, "").text, "10.00");
  assert_string_equal(label_number(3.05, 2, "").text, "3.05");
  assert_string_equal(label_signed(2.6, 0, " ¢").text, "+3 ¢");
  assert_string_equal(label_signed(0.4, 0, "").text, "0");
  assert_string_equal(label_short(44.1, " kHz").text, "44.1 kHz");
  assert_string_equal(label_short_hz(1500).text, "1.5k");
  assert_string_equal(label_short_hz(20000).text, "20k");
  assert_string_equal(label_clock(65.5).text, "1:05.5");
  assert_string_equal(label_clock(36000).text, "10:00:00");
  assert_string_equal(label_note(60).text, "C4");
  assert_string_equal(label_note(70).text, "A♯4");
  assert_string_equal(label_note(-1).text, "B-2");
}

TEST(only_printable_utf8_is_kept) {
  char text[32];
  utf8_copy_printable(text, sizeof text, "é♯\xF0\x9F\x8E\xB5");
  assert_string_equal(text, "é♯\xF0\x9F\x8E\xB5");
  utf8_copy_printable(text, sizeof text, "a\n\xFFz\xC0\xAF");
  assert_string_equal(text, "a��z��");
  utf8_copy_printable(text, 5, "ab♯");
  assert_string_equal(text, "ab");
}

TEST(any_bytes_can_be_drawn_and_stay_in_their_box) {
  static const uint8_t AWKWARD[] = {0xED, 0xA0, 0xEF, 0xBF, 0xBE, 0xB7,
                                    0x90, 0xF4, 0x8F, 0x80, 'W'};
  cairo_surface_t* const image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, 200, 30);
  const Painter painter = {cairo_create(image), 1};
  Random random = {3};
  for (int i = 0; i < 300; ++i) {
    char bytes[700] = {0};
    for (uint32_t at = random_below(&random, i % 10 ? 12 : sizeof bytes); at-- > 0;) {
      bytes[at] =
          (char)(i % 2 ? AWKWARD[random_below(&random, sizeof AWKWARD)] : random_bits(&random) | 1);
    }
    text_draw_in(&painter, (TextStyle){12, COLOUR_TEXT, ALIGN_LEFT, false}, (Rect){0, 0, 100, 30},
                 bytes);
  }
  assert_int_equal(cairo_status(painter.cr), CAIRO_STATUS_SUCCESS);
  assert_true(find_colour(image, (Rect){0, 0, 100, 30}, COLOUR_TEXT, 20).count > 200);
  assert_int_equal(find_colour(image, (Rect){110, 0, 90, 30}, 0, 0).count, 90 * 30);
  cairo_destroy(painter.cr);
  cairo_surface_destroy(image);
}

// The maps are built in Oklab, so CIE L* is a second opinion.
TEST(lightness_rises_evenly_along_the_colour_map) {
  const Colour* const map = colour_map(VIEW_MODE_MAGNITUDE, 0);
  assert_at_most(colour_lightness(map[0]), 3);
  assert_at_most(96, colour_lightness(map[COLOUR_MAP_STEPS - 1]));
  for (int step = 16; step + 16 < COLOUR_MAP_STEPS; ++step) {
    assert_near(colour_lightness(map[step + 16]) - colour_lightness(map[step]), 6.2, 1.1);
    assert_at_most(colour_distance(map[step], map[step + 1]), 6);
    assert_true(colour_distance(map[step], COLOUR_PITCH) > 100);
  }
}

TEST(phase_changes_hue_and_leaves_lightness_to_the_level) {
  for (int phase = 0; phase < 256; phase += 8) {
    const Colour* const map = colour_map(VIEW_MODE_PHASE, (uint8_t)phase);
    assert_near(colour_lightness(map[200]), colour_lightness(colour_map(VIEW_MODE_PHASE, 0)[200]),
                7);
    assert_true(colour_lightness(map[100]) < colour_lightness(map[200]) - 25);
    assert_true(
        colour_distance(map[200], colour_map(VIEW_MODE_PHASE, (uint8_t)(phase + 128))[200]) > 100);
  }
}

TEST(keys_lie_at_their_frequencies_with_middle_c_marked) {
  const Axis frequency = {220, 440, 240, true, true}; // 20 rows for each semitone from A3
  const Rect area = {0, 0, KEYBOARD_WIDTH, 240};
  cairo_surface_t* const image = cairo_image_surface_create(CAIRO_FORMAT_RGB24, area.width, 240);
  const Painter painter = {cairo_create(image), 1};
  keyboard_draw(&painter, area, &frequency, 440, 66);
  const int x = area.width - 2;
  assert_int_equal(pixel_at(image, x, 180), COLOUR_MIDDLE_C);
  assert_int_equal(pixel_at(image, x, 160), COLOUR_BLACK_KEY);
  assert_int_equal(pixel_at(image, x, 140), COLOUR_WHITE_KEY);
  assert_near(find_colour(image, area, COLOUR_PITCH, 0).y, 60, 0.01);
  cairo_destroy(painter.cr);
  cairo_surface_destroy(image);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(an_octave_takes_the_same_room_anywhere_on_a_log_axis),
      cmocka_unit_test(values_and_pixels_convert_both_ways),
      cmocka_unit_test(ticks_lie_on_the_axis_and_keep_their_distance),
      cmocka_unit_test(numbers_and_notes_read_as_people_write_them),
      cmocka_unit_test(only_printable_utf8_is_kept),
      cmocka_unit_test(any_bytes_can_be_drawn_and_stay_in_their_box),
      cmocka_unit_test(lightness_rises_evenly_along_the_colour_map),
      cmocka_unit_test(phase_changes_hue_and_leaves_lightness_to_the_level),
      cmocka_unit_test(keys_lie_at_their_frequencies_with_middle_c_marked),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
