#include "ui/tabs/spectrum/frequency_labels.h"

#include "plugin/protocol/notes.h"

#include <stdio.h>

Label label_frequency(double hz, int digits) {
  const double step = pow(10, floor(log10(hz)) + 1 - digits);
  const double rounded = step * round(hz / step);
  const bool in_khz = rounded >= 1000;
  const double value = in_khz ? rounded / 1000 : rounded;
  const int decimals = (int)fmax(digits - 1 - floor(log10(value)), 0);
  return label_number(value, decimals, in_khz ? " kHz" : " Hz");
}

Label label_note_and_cents(double hz, double tuning_hz) {
  const double note = note_of_hz(hz, tuning_hz);
  Label label;
  snprintf(label.text, sizeof label.text, "%.16s %.16s", label_note((int)lround(note)).text,
           label_signed(100 * (note - round(note)), 0, "¢").text);
  return label;
}
