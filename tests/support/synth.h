// A strict MIDI receiver: it fails the test on a malformed event, or a key that goes down or up
// twice.
#pragma once

#include <stdint.h>

typedef struct {
  uint8_t velocities[128]; ///< 0 for a key that is up
  uint8_t controls[128];
  int bend;
  int bend_range; ///< 0 until it is set
} SynthChannel;

/// All zeros is a fresh one.
typedef struct {
  SynthChannel channels[16];
  int zone_channels; ///< Of MPE's lower zone
  int sounding;
  int presses;
} Synth;

/// An event of three bytes.
void synth_take(Synth* synth, const uint8_t* bytes);

/// The MIDI number that a key plays with its channel's bend, or NaN if it is up on all channels.
double synth_pitch(const Synth* synth, int key);
