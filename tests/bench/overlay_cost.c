// What a frame of the Spectrum tab costs the host's UI thread at 1280x720, with more and more
// tracks overlaid. Only the drawing counts, and not the copy to the X server.
#include "tests/bench/measure.h"
#include "tests/ui/session.h"
#include "ui/tabs/spectrum/state.h"

enum { WIDTH = 1280, HEIGHT = 720, FRAMES_A_SECOND = 30, FRAMES = 4 * FRAMES_A_SECOND };

/// The mean of whole redraws, which are more than a usual frame takes.
static double frame_seconds(size_t track_count) {
  Session session = session_open(track_count);
  Rig* const rig = session.rig;
  rig_resize(rig, WIDTH, HEIGHT);
  spectrum_rig_click(rig, SPOT_PANEL, PANEL_TRACKS);
  if (track_count > 1) {
    spectrum_rig_click(rig, SPOT_ALL_TRACKS, 0);
  }
  session_play(&session, 3);
  double seconds = 0;
  for (int frame = 0; frame < FRAMES; ++frame) {
    session_play(&session, 1.0 / FRAMES_A_SECOND);
    dashboard_invalidate(rig->dashboard);
    seconds -= thread_seconds();
    rig_update(rig);
    seconds += thread_seconds();
  }
  session_close(&session);
  return seconds / FRAMES;
}

int main(void) {
  static const size_t TRACK_COUNTS[] = {1, 8, 16, SESSION_MAX_TRACKS};
  print_table_head("the Spectrum tab at 1280x720, time for a frame");
  for (size_t i = 0; i < sizeof TRACK_COUNTS / sizeof *TRACK_COUNTS; ++i) {
    print_figure(worded("tracks shown: %zu", TRACK_COUNTS[i]),
                 1000 * frame_seconds(TRACK_COUNTS[i]), " ms",
                 (Target){1000.0 / FRAMES_A_SECOND, 0});
  }
  return exit_status();
}
