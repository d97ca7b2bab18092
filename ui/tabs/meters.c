// The Meters tab: bit depth and quantisation SNR.
#include "ui/draw/text.h"
#include "ui/tabs/tab.h"

static void draw(const TabContext* tab, const Canvas* canvas) {
  const float bits = tab->model->ports[PORT_BITS];
  const float snr_db = tab->model->ports[PORT_QUANT_SNR];
  const Label depth = bits <= 0              ? (Label){"–"}
                      : bits >= NO_GRID_BITS ? (Label){"> 24 bit"}
                                             : label_short(roundf(10 * bits) / 10, " bit");
  const Label snr = snr_db == 0              ? (Label){"–"}
                    : snr_db >= EXACT_SNR_DB ? (Label){"exact"}
                                             : label_number(snr_db, 1, " dB");
  paint_rect(canvas->painter, canvas->area, COLOUR_PANEL);
  text_draw_in(canvas->painter, (TextStyle){22, COLOUR_TEXT, ALIGN_CENTRE, false}, canvas->area,
               line_printf("Depth %s      SNR %s", depth.text, snr.text).text);
}

static const Control SNR_WORD = {SETS_PORT, PORT_QUANT_BITS, "SNR word",
                                 "The word length whose rounding noise the SNR is for",
                                 .unit = " bits"};

const Tab METERS_TAB = {
    .name = "Meters",
    .hint = "Bit depth and rounding noise",
    .controls = (const Control* const[]){&SNR_WORD, NULL},
    .draw = draw,
};
