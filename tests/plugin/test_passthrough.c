// The output is the input, bit for bit, however the host shares its buffers.
#include "tests/plugin/rig.h"
#include "tests/support/random.h"

#include <string.h>

enum { LENGTH = 5000, BUFFERS = 4 };

static float original[BUFFERS][LENGTH + 1];
static float buffers[BUFFERS][LENGTH + 1];

/// With every kind of NaN, infinity and denormal.
static void fill_with_any_bits(uint64_t seed) {
  Random random = {seed};
  for (size_t i = 0; i < sizeof original / sizeof(float); ++i) {
    const uint32_t bits = random_bits(&random);
    memcpy((char*)original + i * sizeof bits, &bits, sizeof bits);
  }
  memcpy(buffers, original, sizeof buffers);
}

static void assert_passes(Rig* rig, const unsigned in[2], const unsigned out[2], uint32_t length) {
  hosted_run(
      rig->hosted,
      &(HostedBlock){{buffers[in[0]], buffers[in[1]]}, {buffers[out[0]], buffers[out[1]]}, length});
  for (unsigned buffer = 0; buffer < BUFFERS; ++buffer) {
    const bool is_right = rig->options.stereo && buffer == out[1];
    const unsigned source = buffer == out[0] ? in[0] : is_right ? in[1] : buffer;
    assert_memory_equal(buffers[buffer], original[source], length * sizeof(float));
    assert_memory_equal(&buffers[buffer][length], &original[buffer][length], sizeof(float));
  }
}

static void assert_every_wiring_passes(bool live) {
  const uint32_t lengths[] = {LENGTH, 0, 1, 63, 257};
  for (int stereo = 0; stereo < 2; ++stereo) {
    Rig* const rig = rig_new((RigOptions){.stereo = stereo, .live = live});
    rig_set(rig, PORT_TRACK_PITCH, 0);
    for (unsigned wiring = 0; wiring < 64; ++wiring) {
      const unsigned in[] = {0, wiring % 2};
      const unsigned out[] = {wiring / 2 % BUFFERS, wiring / 8 % BUFFERS};
      if (out[0] != out[1]) {
        fill_with_any_bits(wiring);
        assert_passes(rig, in, out, lengths[wiring < 32 ? 0 : wiring % COUNT_OF(lengths)]);
      }
    }
  }
}

TEST(live_audio_passes_in_place_crossed_and_shared) {
  assert_every_wiring_passes(true);
}

TEST(rendered_audio_passes_in_place_crossed_and_shared) {
  assert_every_wiring_passes(false);
}

TEST(crossed_buffers_are_analysed_as_they_came_in) {
  Rig* const rig = rig_new((RigOptions){.stereo = true});
  float* const left = rig_sine(LENGTH, 1.0 / 64, 1);
  float* const right = rig_silence(LENGTH);
  rig_set(rig, PORT_SOURCE, SOURCE_LEFT);
  hosted_run(rig->hosted, &(HostedBlock){{left, right}, {right, left}, LENGTH});
  assert_near(rig_get(rig, PORT_LEVEL), 0, 0.001);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      ON_CPU(live_audio_passes_in_place_crossed_and_shared),
      ON_BOTH_BACKENDS(rendered_audio_passes_in_place_crossed_and_shared),
      ON_CPU(crossed_buffers_are_analysed_as_they_came_in),
  };
  return cmocka_run_group_tests(tests, rig_open, rig_close);
}
