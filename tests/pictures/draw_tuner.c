// tuner.png: a guitar's open strings, plucked in turn and left to ring, with the B last.
#include "plugin/protocol/notes.h"
#include "tests/pictures/studio.h"
#include "tests/support/plucks.h"

int main(void) {
  static const double NOTES[] = {40.003, 44.86, 50.002, 55.22, 64.004, 58.91};
  Rig* const rig = rig_new(1, STUDIO_RATE);
  Recording guitar = recording_new(3.7);
  Random random = {1};
  for (size_t i = 0; i < sizeof NOTES / sizeof *NOTES; ++i) {
    const size_t start = i * STUDIO_RATE / 2;
    signal_add_pluck(&guitar.left[start], guitar.count - start, STUDIO_RATE,
                     hz_of_note(NOTES[i], 440), 0.2, &random);
  }
  rig_show_tab(rig, TAB_TUNER);
  rig_set_view(rig, VIEW_STRINGS, STRINGS_GUITAR);
  studio_play(rig, &guitar);
  studio_save(rig, "tuner");
  recording_free(&guitar);
  rig_free(rig);
  return 0;
}
