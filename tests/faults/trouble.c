#include "tests/faults/trouble.h"

#include "tests/plugin/spectra.h"
#include "tests/stand_in/clock.h"
#include "tests/stand_in/resources.h"

#include <string.h>

enum { SIZE = 256, PIECE = 4 * SIZE };

int trouble_open(void** state) {
  clock_stand_in();
  resources_stand_in();
  return rig_open(state);
}

Rig* for_trouble(Rig* rig) {
  rig->options.may_fall_back = true;
  rig_set(rig, PORT_FFT_SIZE, SIZE);
  rig_set(rig, PORT_TRACK_PITCH, 0);
  rig_set(rig, PORT_SEND_SPECTRUM, SPECTRUM_MAGNITUDE);
  return rig;
}

Rig* trouble_rig(bool live) {
  return for_trouble(rig_new((RigOptions){.live = live}));
}

void assert_renders(Rig* rig) {
  const size_t done = rig->spectra.count * SIZE;
  const size_t length = done + (rig_get(rig, PORT_TRACK_PITCH) > 0 ? 16 * PIECE : PIECE);
  const float* const signal = rig_sine(length, 0.00917, 0.5);
  rig->block_length = (uint32_t)length;
  rig_play(rig, &signal[done], NULL, length - done);
  assert_no_frame_is_missing(&rig->spectra, length, SIZE, SIZE);
  assert_frames_are_right(rig, signal, NULL, 0);
  assert_near(rig_get(rig, PORT_DROPPED), 0, 0);
  assert_near(rig_get(rig, PORT_LEVEL), -6, 0.5);
  for (Port port = PORT_PITCH; port <= PORT_DROPPED; ++port) {
    assert_true(isfinite(rig_get(rig, port)));
  }
}

void assert_fell_back(const Rig* rig, const char* reason) {
  for (int naps = 0; !rig_log_lines() && naps < 20000; ++naps) {
    nap(); // The log is called on a thread of its own
  }
  assert_near(rig_get(rig, PORT_ACTIVE_BACKEND), BACKEND_CPU, 0);
  assert_string_equal(status_device(rig), "CPU");
  if (!strstr(status_reason(rig), reason) || rig_log_lines() != 1 ||
      !strstr(rig_log(), status_reason(rig))) {
    fail_msg("Expected \"%s\", but the status is \"%s\" and the log is: %s", reason,
             status_reason(rig), rig_log());
  }
}

void end_trouble(void) {
  assert_int_equal(rig_end_test(NULL), 0);
  assert_int_equal(resources_held(), 0);
}

void wait_until_nothing_is_held(void) {
  while (resources_held()) {
    nap();
  }
}
