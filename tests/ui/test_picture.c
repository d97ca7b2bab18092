// The report picture, decoded again by cairo's PNG reader.
#include "cli/output/overview.h"
#include "cli/output/picture.h"
#include "plugin/protocol/ports.h"
#include "tests/support/random.h"
#include "tests/support/testing.h"
#include "tests/ui/pixels.h"

#include <errno.h>

enum { FFT_SIZE = 1024, BINS = FFT_SIZE / 2 + 1, HOP = 256, RATE = 32000 };

static const Subject SUBJECT = {"take \xFF\n1", RATE, .fft_size = FFT_SIZE, .hop_samples = HOP,
                                .tuning_hz = 440};
static const PictureStyle STYLE = {800, 400, .view = PICTURE_MAGNITUDE};
static const Score NO_SCORE = {0};

/// Where the plot lies in a picture of that size.
static const Rect PLOT = {80, 64, 706, 308};

/// A partial at 1010 Hz that peaks in bin 32, at `level_db`, in the middle of the frame.
static const SpectrumFrame* frame_at(float level_db) {
  static float magnitude[BINS], phase[BINS], frequency[BINS], time[BINS];
  static const SpectrumFrame FRAME = {FFT_SIZE, RATE, magnitude, phase, frequency, time};
  for (int bin = 0; bin < BINS; ++bin) {
    magnitude[bin] = fmaxf(level_db - 6 * (float)((bin - 32) * (bin - 32)), SILENCE_DB);
    frequency[bin] = 1010;
    time[bin] = FFT_SIZE / 2.0F;
  }
  return &FRAME;
}

static double plot_y(double hz) {
  return PLOT.height * log(16000 / hz) / log(16000 / 20.0);
}

static cairo_status_t read_bytes(void* stream, unsigned char* data, unsigned length) {
  return fread(data, 1, length, stream) == length ? CAIRO_STATUS_SUCCESS : CAIRO_STATUS_READ_ERROR;
}

/// Frees the picture.
static cairo_surface_t* developed(Picture* picture, int64_t total_samples) {
  FILE* const file = tmpfile();
  assert_true(picture_write_png(picture, total_samples, &NO_SCORE, file));
  picture_free(picture);
  rewind(file);
  cairo_surface_t* const image = cairo_image_surface_create_from_png_stream(read_bytes, file);
  fclose(file);
  assert_int_equal(cairo_surface_status(image), CAIRO_STATUS_SUCCESS);
  return image;
}

TEST(a_tone_and_its_pitch_lie_at_their_time_and_frequency) {
  for (PictureView view = PICTURE_MAGNITUDE; view <= PICTURE_PHASE; ++view) {
    PictureStyle style = STYLE;
    style.view = view;
    Picture* const picture = picture_new(&SUBJECT, &style);
    const int64_t total = 60 * RATE;
    for (int64_t position = 0; position + FFT_SIZE <= total; position += HOP) {
      picture_add_frame(picture, position, frame_at(position < total / 2 ? -6 : SILENCE_DB));
    }
    for (int64_t position = 0; position < total; position += RATE / 200) {
      picture_add_pitch(picture, position, position > total / 2 ? 150 : 0, 1);
    }
    cairo_surface_t* const image = developed(picture, total);
    const Patch trace = find_colour(image, PLOT, COLOUR_PITCH, 10);
    assert_near(lightest_row(image, PLOT, PLOT.width / 2 - 3) + 0.5, plot_y(1005), 1);
    assert_near(lightest_row(image, PLOT, PLOT.width / 2 + 3) + 0.5, plot_y(150), 1);
    assert_near(trace.count, PLOT.width / 2.0, 3);
    assert_near(trace.x, PLOT.width * 0.75, 1.5);
    cairo_surface_destroy(image);
  }
}

TEST(one_loud_frame_in_any_length_of_file_keeps_its_level_and_time) {
  Random random = {9};
  for (int round = 0; round < 12; ++round) {
    PictureStyle style = STYLE;
    style.width = PICTURE_MIN_WIDTH;
    style.view = round % 2 ? PICTURE_SHARP : PICTURE_MAGNITUDE;
    Overview* const overview = overview_new(&SUBJECT, &style);
    const uint32_t frames = 1 + random_below(&random, 3U << round);
    const uint32_t loud = random_below(&random, frames);
    for (uint32_t frame = 0; frame < frames; ++frame) {
      overview_add_frame(overview, (int64_t)frame * HOP, frame_at(frame == loud ? -10 : -60));
    }
    const ColumnSeries columns = overview_columns(overview);
    assert_in_range(columns.count, frames < 400 ? frames : 400, 800);
    int loud_columns = 0;
    for (const Column* column = columns.items; column < columns.items + columns.count; ++column) {
      const ColumnCell cell = column->cells[32];
      if (cell_level_db(cell.level) == -10) {
        const double step = (column->span_seconds + (double)FFT_SIZE / RATE) / COLUMN_TIME_STEPS;
        assert_near(column->seconds + cell.time * step, (loud * HOP + FFT_SIZE / 2.0) / RATE,
                    round % 2 ? 2 * step : column->span_seconds / 2);
        ++loud_columns;
      }
    }
    assert_int_equal(loud_columns, 1);
    overview_free(overview);
  }
}

TEST(ten_hours_and_no_samples_both_give_a_picture) {
  Picture* const long_file = picture_new(&SUBJECT, &STYLE);
  const int64_t total = INT64_C(36000) * RATE;
  for (int64_t position = 0; position < total; position += 1024 * HOP) {
    picture_add_frame(long_file, position, frame_at(-6));
    picture_add_pitch(long_file, position, 0, 0);
  }
  cairo_surface_t* image = developed(long_file, total);
  assert_near(lightest_row(image, PLOT, PLOT.width - 1) + 0.5, plot_y(1000), 1);
  cairo_surface_destroy(image);

  image = developed(picture_new(&SUBJECT, &STYLE), 0);
  assert_int_equal(cairo_image_surface_get_width(image), 800);
  assert_true(find_colour(image, PLOT, COLOUR_WELL, 0).count > 0.9 * PLOT.width * PLOT.height);
  assert_true(find_colour(image, (Rect){0, 0, 400, 36}, COLOUR_TEXT, 10).count > 50); // The title
  cairo_surface_destroy(image);
}

TEST(a_full_disk_is_reported) {
  Picture* const picture = picture_new(&SUBJECT, &STYLE);
  FILE* const full = fopen("/dev/full", "w");
  assert_false(picture_write_png(picture, RATE, &NO_SCORE, full));
  assert_int_equal(errno, ENOSPC);
  fclose(full);
  picture_free(picture);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_tone_and_its_pitch_lie_at_their_time_and_frequency),
      cmocka_unit_test(one_loud_frame_in_any_length_of_file_keeps_its_level_and_time),
      cmocka_unit_test(ten_hours_and_no_samples_both_give_a_picture),
      cmocka_unit_test(a_full_disk_is_reported),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
