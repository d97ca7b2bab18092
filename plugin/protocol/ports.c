#include "plugin/protocol/ports.h"

// clang-format off
#define INPUT(symbol, kind, min, max, fallback) \
  {symbol, PORT_KIND_CONTROL_IN, {RANGE_##kind, min, max, fallback}}
#define OUTPUT(symbol, kind, min, max, fallback) \
  {symbol, PORT_KIND_CONTROL_OUT, {RANGE_##kind, min, max, fallback}}
#define LEVEL(symbol) OUTPUT(symbol, CONTINUOUS, SILENCE_DB, 12, SILENCE_DB)

const PortInfo PORTS[PORT_COUNT] = {
  [PORT_CONTROL]              = {.symbol = "control", .kind = PORT_KIND_ATOM_IN},
  [PORT_NOTIFY]               = {.symbol = "notify", .kind = PORT_KIND_ATOM_OUT},

  [PORT_FFT_SIZE]             = INPUT("fft_size", POWER_OF_TWO, MIN_FFT_SIZE, MAX_FFT_SIZE, 4096),
  [PORT_HOP]                  = INPUT("hop", POWER_OF_TWO, 32, 8192, 512),
  [PORT_TAPER]               = INPUT("window", INTEGER, 0, TAPER_COUNT - 1, TAPER_HANN),
  [PORT_TRACK_PITCH]          = INPUT("track_pitch", TOGGLE, 0, 1, 1),
  [PORT_PITCH_MIN]            = INPUT("pitch_min", CONTINUOUS, 20, 5000, 25),
  [PORT_PITCH_MAX]            = INPUT("pitch_max", CONTINUOUS, 20, 5000, 4500),
  [PORT_GATE]                 = INPUT("gate", CONTINUOUS, -120, 0, -70),
  [PORT_TUNING]               = INPUT("tuning", CONTINUOUS, 380, 480, 440),
  [PORT_QUANT_BITS]           = INPUT("quant_bits", INTEGER, 2, 24, 16),
  [PORT_BACKEND]              = INPUT("backend", INTEGER, 0, BACKEND_CPU, BACKEND_AUTO),
  [PORT_SEND_SPECTRUM]        = INPUT("send_spectrum", INTEGER, 0, SPECTRUM_REASSIGNED, 0),
  [PORT_SEND_PITCH]           = INPUT("send_pitch", TOGGLE, 0, 1, 0),
  [PORT_SEND_AUTOCORRELATION] = INPUT("send_autocorrelation", TOGGLE, 0, 1, 0),
  [PORT_FREEWHEEL]            = INPUT("freewheel", TOGGLE, 0, 1, 0),

  [PORT_PITCH]                = OUTPUT("pitch", CONTINUOUS, 0, 5000, 0),
  [PORT_NOTE]                 = OUTPUT("note", INTEGER, -1, 127, -1),
  [PORT_CENTS]                = OUTPUT("cents", CONTINUOUS, -50, 50, 0),
  [PORT_CLARITY]              = OUTPUT("clarity", CONTINUOUS, 0, 1, 0),
  [PORT_LEVEL]                = LEVEL("level"),
  [PORT_PEAK_FREQ]            = OUTPUT("peak_freq", CONTINUOUS, 0, 384000, 0),
  [PORT_PEAK_LEVEL]           = LEVEL("peak_level"),
  [PORT_BAND_FIRST]           = LEVEL("band_31"), LEVEL("band_63"), LEVEL("band_125"),
                                LEVEL("band_250"), LEVEL("band_500"), LEVEL("band_1k"),
                                LEVEL("band_2k"), LEVEL("band_4k"), LEVEL("band_8k"),
                                LEVEL("band_16k"),
  [PORT_BITS]                 = OUTPUT("bits", CONTINUOUS, 0, 32, 0),
  [PORT_QUANT_SNR]            = OUTPUT("quant_snr", CONTINUOUS, 0, 200, 0),
  [PORT_ACTIVE_BACKEND]       = OUTPUT("active_backend", INTEGER, 0, BACKEND_CPU, 0),
  [PORT_DELAY]                = OUTPUT("delay", CONTINUOUS, 0, 1000, 0),
  [PORT_DROPPED]              = OUTPUT("dropped", INTEGER, 0, 16777216, 0),

  [PORT_IN_L]                 = {.symbol = "in_l", .kind = PORT_KIND_AUDIO_IN},
  [PORT_OUT_L]                = {.symbol = "out_l", .kind = PORT_KIND_AUDIO_OUT},
  [PORT_IN_R]                 = {.symbol = "in_r", .kind = PORT_KIND_AUDIO_IN},
  [PORT_OUT_R]                = {.symbol = "out_r", .kind = PORT_KIND_AUDIO_OUT},
  [PORT_SOURCE]               = INPUT("source", INTEGER, 0, SOURCE_SIDE, SOURCE_BOTH),
};
// clang-format on

unsigned ports_effective_hop(unsigned fft_size, unsigned hop_samples) {
  const unsigned shortest = fft_size / 64;
  return hop_samples < shortest ? shortest : hop_samples > fft_size ? fft_size : hop_samples;
}
