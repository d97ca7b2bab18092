#include "tests/ui/spectrogram_parts.h"

#include <stdlib.h>
#include <string.h>

/// The number that ends with `unit`, or NaN.
static double number_before(const char* text, const char* unit) {
  const char* start = strstr(text, unit);
  if (!start) {
    return NAN;
  }
  while (start > text && start[-1] != ' ') {
    --start;
  }
  const bool negative = strncmp(start, "−", strlen("−")) == 0;
  return negative ? -strtod(start + strlen("−"), NULL) : strtod(start, NULL);
}

Reading read_at(Rig* rig, int x, int y) {
  const Line line = rig_readout(rig, x, y);
  return (Reading){number_before(line.text, " s"), number_before(line.text, " Hz"),
                   number_before(line.text, " dB")};
}
