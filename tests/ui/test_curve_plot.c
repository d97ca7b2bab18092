// Curves as pixels.
#include "tests/support/random.h"
#include "tests/support/testing.h"
#include "ui/draw/curve_plot.h"

enum { WIDTH = 200, HEIGHT = 100, INSET = 10 };

static const CurveAxis AXIS = {20, 96, 960, 64};
static const Colour WHITE = 0xFFFFFFFFU;

/// Twenty pixels for each octave, and one for each dB.
static const CurvePlot PLOT = {{INSET, INSET, WIDTH, HEIGHT},
                               {20, 20480, WIDTH, false, true},
                               {-100, 0, HEIGHT, true, false},
                               0};

static Curve level_curve(float power) {
  Curve curve = {.axis = AXIS};
  for (uint32_t i = 0; i < AXIS.count; ++i) {
    curve.power[i] = power;
  }
  return curve;
}

static Painter begin(void) {
  cairo_surface_t* const image =
      cairo_image_surface_create(CAIRO_FORMAT_RGB24, WIDTH + 2 * INSET, HEIGHT + 2 * INSET);
  const Painter painter = {cairo_create(image), 1};
  cairo_surface_destroy(image);
  return painter;
}

/// From 0 to 1, counting from the plot's corner.
static double ink(const Painter* painter, int x, int y) {
  return (image_row(cairo_get_target(painter->cr), INSET + y)[INSET + x] & 0xFFU) / 255.0;
}

/// The middle of the ink in a column, from the plot's top. NaN if there is none.
static double ink_depth(const Painter* painter, int x) {
  double sum = 0;
  double moment = 0;
  for (int y = -INSET; y < HEIGHT + INSET; ++y) {
    sum += ink(painter, x, y);
    moment += ink(painter, x, y) * (y + 0.5);
  }
  return moment / sum;
}

TEST(a_line_lies_at_its_level_plus_the_tilt) {
  const Painter painter = begin();
  const Curve curve = level_curve(1e-5F);
  CurvePlot plot = PLOT;
  plot.tilt_db_per_octave = 4.5F;
  curve_plot_draw_line(&painter, &plot, &curve, WHITE, 2);
  for (int x = 5; x < WIDTH - 5; x += 10) {
    const double octaves_from_1k = (x + 0.5) / 20 - log2(1000.0 / 20);
    assert_near(ink_depth(&painter, x), 50 - 4.5 * octaves_from_1k, 0.1);
  }
  cairo_destroy(painter.cr);
}

TEST(no_peak_is_lost_where_points_share_a_column) {
  Random random = {3};
  for (int trial = 0; trial < 200; ++trial) {
    Curve curve = level_curve(1e-9F);
    curve.power[random_below(&random, AXIS.count)] = 0.01F;
    float highest_db = -INFINITY;
    for (int x = 0; x < WIDTH; ++x) {
      highest_db = fmaxf(highest_db, curve_plot_level_db(&PLOT, &curve, INSET + x));
    }
    assert_near(highest_db, -20, 1e-3);
  }
}

TEST(nothing_is_drawn_outside_the_area_or_where_the_curve_is_unknown) {
  const Painter painter = begin();
  Curve curve = level_curve(100);
  for (uint32_t i = AXIS.count / 2; i < AXIS.count; ++i) {
    curve.power[i] = NAN;
  }
  curve_plot_draw_line(&painter, &PLOT, &curve, WHITE, 3);
  curve_plot_draw_fill(&painter, &PLOT, &curve, WHITE, -200, NULL);
  assert_near(ink_depth(&painter, 50), HEIGHT / 2.0, 1e-6);
  assert_near(ink(&painter, 50, -1) + ink(&painter, 50, HEIGHT), 0, 0);
  assert_true(isnan(ink_depth(&painter, -1)) && isnan(ink_depth(&painter, 102)));
  assert_int_equal(cairo_status(painter.cr), CAIRO_STATUS_SUCCESS);
  cairo_destroy(painter.cr);
}

TEST(a_fill_reaches_its_base_with_the_opacity_of_its_shares) {
  const Painter painter = begin();
  const Curve curve = level_curve(1e-6F);
  const Curve shares = level_curve(0.25F);
  curve_plot_draw_fill(&painter, &PLOT, &curve, WHITE, -40, &shares);
  assert_near(ink_depth(&painter, 70), 50, 1e-6);
  assert_near(ink(&painter, 70, 40), 0.25, 0.01);
  assert_near(ink(&painter, 70, 39) + ink(&painter, 70, 60), 0, 0);
  cairo_destroy(painter.cr);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_line_lies_at_its_level_plus_the_tilt),
      cmocka_unit_test(no_peak_is_lost_where_points_share_a_column),
      cmocka_unit_test(nothing_is_drawn_outside_the_area_or_where_the_curve_is_unknown),
      cmocka_unit_test(a_fill_reaches_its_base_with_the_opacity_of_its_shares),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
