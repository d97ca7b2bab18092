// The Tuner tab: the needle, as large as the window allows.
#include "ui/tabs/tab.h"
#include "ui/widgets/shared_controls.h"
#include "ui/widgets/tuner_panel.h"

static void want(const TabContext* tab, bool shown, Subscription* wanted) {
  (void)tab;
  wanted->feeds |= shown ? FEED_PITCH : 0;
}

static void draw(const TabContext* tab, const Canvas* canvas) {
  const int spare = canvas->area.height - tuner_panel_tallest(canvas->area.width);
  tuner_panel_draw(canvas->painter, rect_inset(canvas->area, 0, spare > 0 ? spare / 2 : 0),
                   tab->model);
}

const Tab TUNER_TAB = {
    .name = "Tuner",
    .hint = "Tune an instrument",
    .controls =
        (const Control* const[]){&CONTROL_TRACK_PITCH, &CONTROL_TUNING, &CONTROL_GATE, NULL},
    .more_controls =
        (const Control* const[]){&CONTROL_PITCH_MIN, &CONTROL_PITCH_MAX, &CONTROL_SOURCE, NULL},
    .want = want,
    .draw = draw,
};
