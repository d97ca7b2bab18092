// The real plugin as a host would connect it to a window. It freewheels, so results never vary.
#pragma once

#include "cli/hosted.h"

#include <lv2/ui/ui.h>

/// A tone whose harmonics fall as 1/h.
typedef struct {
  double hz, amplitude;
  unsigned overtones;
  double vibrato_hz, vibrato_cents;
  double noise_rms;
} Tone;

/// As an LV2 UI's port_event().
typedef void (*PortEvent)(void* window, uint32_t port, uint32_t size, uint32_t format,
                          const void* buffer);

typedef struct {
  Host* host;
  Hosted* plugin;
  Plugin kind;
  double sample_rate;
  int64_t position;
  double turns;         ///< The tone's phase, which runs on from call to call
  unsigned port_writes; ///< Of control inputs, by the window
} Feed;

Feed* feed_new(Plugin kind, double sample_rate);
void feed_free(Feed* feed);

/// An LV2UI_Write_Function whose controller is a Feed.
void feed_write(LV2UI_Controller controller, uint32_t index, uint32_t size, uint32_t format,
                const void* buffer);

/// Runs one block, then delivers its messages and every control port. Returns how many messages.
unsigned feed_run(Feed* feed, Tone tone, double seconds, PortEvent deliver, void* window);

/// Likewise, with any audio. A mono plugin gets `left`.
unsigned feed_run_samples(Feed* feed, const float* left, const float* right, uint32_t count,
                          PortEvent deliver, void* window);
