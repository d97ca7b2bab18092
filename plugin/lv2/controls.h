// The control ports. Everything here is [audio-thread], but for controls_init().
#pragma once

#include "plugin/link/link.h"

typedef struct {
  float* ports[PORT_COUNT];      ///< Never NULL: an unconnected port points into `unconnected`
  float unconnected[PORT_COUNT]; ///< The defaults
  uint32_t last_bits[PORT_COUNT];
  uint8_t inputs[PORT_COUNT];
  uint32_t input_count;
} Controls;

/// Who takes the messages that the `send_*` ports ask for.
typedef struct {
  bool has_notify;
  bool has_window;
} Audience;

void controls_init(Controls* controls);
void controls_connect(Controls* controls, Port port, float* location);

/// Whether an input has changed since the last call.
bool controls_have_changed(Controls* controls);

Settings controls_read(const Controls* controls, uint32_t channel_count, Audience audience);

void controls_write(const Controls* controls, const Readings* readings, float delay_ms,
                    int64_t dropped);
