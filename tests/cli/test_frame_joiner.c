#include "cli/frame_joiner.h"
#include "cli/urid_map.h"
#include "tests/support/random.h"
#include "tests/support/testing.h"

#include <lv2/atom/forge.h>

enum { SIZE = 256, BINS = SIZE / 2 + 1 };

static LV2_URID_Map* map;
static Uris uris;
static FrameJoiner* joiner;
static float ramp[2 * BINS];
static uint64_t buffer[512];
static JoinedFrame frame;

/// Bin i has the magnitude i and the phase i + 1; lag i has the value i.
static bool add_slice(LV2_URID type, int64_t position, uint32_t first, uint32_t count) {
  LV2_Atom_Forge forge;
  LV2_Atom_Forge_Frame object;
  lv2_atom_forge_init(&forge, map);
  lv2_atom_forge_set_buffer(&forge, (uint8_t*)buffer, sizeof buffer);
  lv2_atom_forge_object(&forge, &object, 0, type);
  lv2_atom_forge_key(&forge, uris.hs_position);
  lv2_atom_forge_long(&forge, position);
  lv2_atom_forge_key(&forge, uris.hs_sampleRate);
  lv2_atom_forge_float(&forge, 8000);
  lv2_atom_forge_key(&forge, uris.hs_fftSize);
  lv2_atom_forge_int(&forge, SIZE);
  lv2_atom_forge_key(&forge, uris.hs_first);
  lv2_atom_forge_int(&forge, (int32_t)first);
  const bool is_spectrum = type == uris.hs_Spectrum;
  const LV2_URID keys[] = {is_spectrum ? uris.hs_magnitude : uris.hs_value, uris.hs_phase};
  for (unsigned plane = 0; plane <= is_spectrum; ++plane) {
    lv2_atom_forge_key(&forge, keys[plane]);
    lv2_atom_forge_vector(&forge, sizeof(float), forge.Float, count, ramp + first + plane);
  }
  lv2_atom_forge_pop(&forge, &object);

  MessageReader message;
  assert_true(message_open(&message, &uris, buffer, sizeof buffer));
  return frame_joiner_add(joiner, &message, &frame);
}

TEST(a_whole_frame_is_not_copied) {
  assert_true(add_slice(uris.hs_Spectrum, 64, 0, BINS));
  assert_in_range((uintptr_t)frame.spectrum.magnitude_db, (uintptr_t)buffer,
                  (uintptr_t)buffer + sizeof buffer);
  assert_null(frame.spectrum.frequency_hz);
  assert_null(frame.lags);
}

TEST(any_slicing_gives_the_same_frame) {
  Random random = {1};
  for (int64_t position = 0; position < 200; ++position) {
    for (uint32_t first = 0, count = 0; first < BINS; first += count) {
      count = 1 + random_below(&random, BINS - first);
      assert_int_equal(add_slice(uris.hs_Spectrum, position, first, count), first + count == BINS);
    }
    assert_int_equal(frame.position, position);
    assert_int_equal(frame.length, BINS);
    assert_memory_equal(frame.spectrum.magnitude_db, ramp, BINS * sizeof(float));
    assert_memory_equal(frame.spectrum.phase, ramp + 1, BINS * sizeof(float));
  }
}

TEST(the_two_types_are_joined_apart) {
  assert_false(add_slice(uris.hs_Spectrum, 0, 0, 100));
  assert_false(add_slice(uris.hs_Autocorrelation, 0, 0, 28));
  assert_true(add_slice(uris.hs_Spectrum, 0, 100, 29));
  assert_true(add_slice(uris.hs_Autocorrelation, 0, 28, 100));
  assert_null(frame.spectrum.magnitude_db);
  assert_memory_equal(frame.lags, ramp, SIZE / 2 * sizeof(float));
}

TEST(slices_that_do_not_fit_together_give_no_frame) {
  assert_false(add_slice(uris.hs_Spectrum, 0, 0, 50));
  assert_false(add_slice(uris.hs_Spectrum, 0, 100, 29));
  assert_false(add_slice(uris.hs_Spectrum, 0, 0, 100));
  assert_false(add_slice(uris.hs_Spectrum, 64, 100, 29));
  assert_false(add_slice(uris.hs_Spectrum, 0, 0, BINS + 1));
  assert_false(add_slice(uris.hs_Pitch, 0, 0, SIZE / 2));
}

int main(void) {
  map = urid_map_new();
  uris_map(&uris, map);
  joiner = frame_joiner_new();
  for (size_t i = 0; i < COUNT_OF(ramp); ++i) {
    ramp[i] = (float)i;
  }
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_whole_frame_is_not_copied),
      cmocka_unit_test(any_slicing_gives_the_same_frame),
      cmocka_unit_test(the_two_types_are_joined_apart),
      cmocka_unit_test(slices_that_do_not_fit_together_give_no_frame),
  };
  const int failed = cmocka_run_group_tests(tests, NULL, NULL);
  frame_joiner_free(joiner);
  urid_map_free(map);
  return failed;
}
