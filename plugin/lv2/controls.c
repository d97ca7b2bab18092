#include "plugin/lv2/controls.h"

#include <string.h>

void controls_init(Controls* controls) {
  controls->input_count = 0;
  for (Port port = 0; port < PORT_COUNT; ++port) {
    if (PORTS[port].kind == PORT_KIND_CONTROL_IN) {
      controls->inputs[controls->input_count++] = (uint8_t)port;
    }
    controls->unconnected[port] = PORTS[port].range.fallback;
    controls_connect(controls, port, NULL);
  }
}

void controls_connect(Controls* controls, Port port, float* location) {
  controls->ports[port] = location ? location : &controls->unconnected[port];
}

/// Compares bits, so that a NaN equals itself.
static bool has_changed(Controls* controls, Port port) {
  const uint32_t before = controls->last_bits[port];
  memcpy(&controls->last_bits[port], controls->ports[port], sizeof before);
  return controls->last_bits[port] != before;
}

bool controls_have_changed(Controls* controls) {
  bool changed = false;
  for (uint32_t i = 0; i < controls->input_count; ++i) {
    changed |= has_changed(controls, controls->inputs[i]);
  }
  return changed;
}

static float value_of(const Controls* controls, Port port) {
  return range_constrain(&PORTS[port].range, *controls->ports[port]);
}

static uint32_t choice_of(const Controls* controls, Port port) {
  return (uint32_t)value_of(controls, port);
}

Settings controls_read(const Controls* controls, uint32_t channel_count, Audience audience) {
  const uint32_t fft_size = choice_of(controls, PORT_FFT_SIZE);
  const float low_hz = value_of(controls, PORT_PITCH_MIN);
  const float high_hz = value_of(controls, PORT_PITCH_MAX);
  const bool can_send = audience.has_notify;
  return (Settings){
      .fft_size = fft_size,
      .hop_samples = ports_effective_hop(fft_size, choice_of(controls, PORT_HOP)),
      .taper = choice_of(controls, PORT_TAPER),
      .source = channel_count == 2 ? choice_of(controls, PORT_SOURCE) : SOURCE_LEFT,
      .quant_bits = choice_of(controls, PORT_QUANT_BITS),
      .backend = choice_of(controls, PORT_BACKEND),
      .pitch_limits = {low_hz < high_hz ? low_hz : high_hz, low_hz < high_hz ? high_hz : low_hz,
                       value_of(controls, PORT_GATE)},
      .tuning_hz = value_of(controls, PORT_TUNING),
      .send_spectrum = can_send ? choice_of(controls, PORT_SEND_SPECTRUM) : SPECTRUM_OFF,
      .send_pitch = can_send && (audience.has_window || choice_of(controls, PORT_SEND_PITCH)),
      .send_autocorrelation = can_send && choice_of(controls, PORT_SEND_AUTOCORRELATION),
      .send_display = can_send && audience.has_window,
      .track_pitch = choice_of(controls, PORT_TRACK_PITCH),
      .freewheel = choice_of(controls, PORT_FREEWHEEL),
  };
}

void controls_write(const Controls* controls, const Readings* readings, float delay_ms,
                    int64_t dropped) {
  float* const* const ports = controls->ports;
  *ports[PORT_PITCH] = readings->pitch_hz;
  *ports[PORT_NOTE] = readings->note;
  *ports[PORT_CENTS] = readings->cents;
  *ports[PORT_CLARITY] = readings->clarity;
  *ports[PORT_LEVEL] = readings->meters.level_db;
  *ports[PORT_PEAK_FREQ] = readings->meters.peak_hz;
  *ports[PORT_PEAK_LEVEL] = readings->meters.peak_db;
  for (int band = 0; band < BAND_COUNT; ++band) {
    *ports[PORT_BAND_FIRST + band] = readings->meters.band_db[band];
  }
  *ports[PORT_BITS] = readings->bits;
  *ports[PORT_QUANT_SNR] = readings->meters.quant_snr_db;
  *ports[PORT_ACTIVE_BACKEND] = (float)readings->backend;
  *ports[PORT_DELAY] = delay_ms;
  *ports[PORT_DROPPED] = (float)dropped;
}
