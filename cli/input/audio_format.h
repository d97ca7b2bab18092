// What a file says about its audio.
#pragma once

typedef struct {
  char container[64];
  char encoding[64];
  unsigned stored_bits; ///< 0 if the encoding has no word length, as lossy ones have not
  unsigned sample_rate;
  unsigned channels;
  double stated_seconds; ///< 0 if unknown
} AudioFormat;
