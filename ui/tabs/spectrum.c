// The Spectrum tab: the newest spectrum, with its average and its peak, at the window's full size.
#include "ui/draw/rulers.h"
#include "ui/tabs/spectrogram/controls.h"
#include "ui/tabs/spectrogram/navigation.h"
#include "ui/tabs/spectrogram/spectrum_panel.h"
#include "ui/tabs/tab.h"
#include "ui/widgets/chart.h"

static void want(const TabContext* tab, bool shown, Subscription* wanted) {
  (void)tab;
  wanted->feeds |= shown ? FEED_COLUMNS : 0;
}

static void receive(const TabContext* tab, const Message* message) {
  const ColumnSeries* const columns = &tab->model->history.columns;
  if (message->type == MESSAGE_COLUMN) {
    spectrum_meter_add(tab->state, &columns->items[columns->count - 1]);
  }
}

static void draw(const TabContext* tab, const Canvas* canvas) {
  const Painter* const painter = canvas->painter;
  Rect area = canvas->area;
  cut_right(&area, px(painter, MARGIN));
  Rect ruler = cut_left(&area, px(painter, RULER_WIDTH));
  const Rect bar = cut_bottom(&area, px(painter, RULER_HEIGHT + COLOUR_BAR_THICKNESS));
  ruler.height = area.height;
  const Plot plot = {.time = {.high = tab->model->timeline.newest_seconds, .length_px = 1},
                     .frequency = spectrogram_frequencies(tab->model, area.height),
                     .levels = chart_levels(tab->model),
                     .columns = tab->model->history.columns};
  if (canvas->blank) {
    ruler_draw_frequency(painter, ruler, &plot.frequency);
    ruler_draw_colour_bar(painter, bar, &plot.levels, VIEW_MODE_MAGNITUDE);
  }
  spectrum_panel_draw(painter, area, &plot, tab->state);
}

const Tab SPECTRUM_TAB = {
    .name = "Spectrum",
    .hint = "How loud each frequency is, now and on average",
    .state_bytes = sizeof(SpectrumMeter),
    .controls = SPECTROGRAM_CONTROLS,
    .want = want,
    .receive = receive,
    .draw = draw,
};
