// fft_size.png: two bass notes a third apart, and hi-hats, at a small and a large FFT size.
#include "tests/pictures/studio.h"
#include "tests/support/testing.h"

static void draw_side(cairo_t* page, int side, const Recording* recording, float fft_size) {
  Rig* const rig = rig_new(1, STUDIO_RATE);
  rig_resize(rig, MIN_WIDTH, MIN_HEIGHT);
  hosted_set(rig->feed->plugin, PORT_TRACK_PITCH, 0);
  hosted_set(rig->feed->plugin, PORT_FFT_SIZE, fft_size);
  hosted_set(rig->feed->plugin, PORT_HOP, 256);
  rig_set_view(rig, VIEW_SECONDS, 3);
  rig_set_view(rig, VIEW_LOW_HZ, 40);
  rig_set_view(rig, VIEW_FLOOR_DB, -75);
  rig_set_view(rig, VIEW_CEILING_DB, -10);
  studio_roll(rig, 1);
  studio_play(rig, recording);
  cairo_set_source_surface(page, rig->image, side * (MIN_WIDTH + MARGIN), 0);
  cairo_paint(page);
  rig_free(rig);
}

int main(void) {
  Recording recording = recording_new(4);
  recording_add_sine(&recording, (Part){1.5, 2, 45, .gain = 0.15});
  recording_add_sine(&recording, (Part){1.5, 2, 48, .gain = 0.15});
  for (int eighth = 0; eighth < 16; ++eighth) {
    recording_add_hat(&recording, (Part){eighth * 0.25, 0.08, .gain = 0.5});
  }
  cairo_surface_t* const image =
      cairo_image_surface_create(CAIRO_FORMAT_ARGB32, 2 * MIN_WIDTH + MARGIN, MIN_HEIGHT);
  cairo_t* const page = cairo_create(image);
  draw_side(page, 0, &recording, 1024);
  draw_side(page, 1, &recording, 16384);
  assert_int_equal(cairo_surface_write_to_png(image, "fft_size.png"), CAIRO_STATUS_SUCCESS);
  cairo_destroy(page);
  cairo_surface_destroy(image);
  recording_free(&recording);
  return 0;
}
