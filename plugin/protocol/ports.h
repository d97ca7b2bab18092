// The one table of ports. A test holds the Turtle to it.
#pragma once

#include "plugin/protocol/range.h"

enum { MIN_SAMPLE_RATE = 4000, MAX_SAMPLE_RATE = 768000 };
enum { MIN_FFT_SIZE = 256, MAX_FFT_SIZE = 32768, BAND_COUNT = 10, MAX_CHANNELS = 2 };
#define SILENCE_DB (-200.0F)
#define EXACT_SNR_DB 200.0F
#define NO_GRID_BITS 32.0F
/// Samples beyond this pass through, and are analysed as 0.
#define LARGEST_SAMPLE 1e6F

/// A port has the same index in both plugins. Indices never change once released.
typedef enum {
  PORT_CONTROL,
  PORT_NOTIFY,

  PORT_FFT_SIZE,
  PORT_HOP,
  PORT_TAPER,
  PORT_TRACK_PITCH,
  PORT_PITCH_MIN,
  PORT_PITCH_MAX,
  PORT_GATE,
  PORT_TUNING,
  PORT_QUANT_BITS,
  PORT_BACKEND,
  PORT_SEND_SPECTRUM,
  PORT_SEND_PITCH,
  PORT_SEND_AUTOCORRELATION,
  PORT_FREEWHEEL,

  PORT_PITCH,
  PORT_NOTE,
  PORT_CENTS,
  PORT_CLARITY,
  PORT_LEVEL,
  PORT_PEAK_FREQ,
  PORT_PEAK_LEVEL,
  PORT_BAND_FIRST,
  PORT_BITS = PORT_BAND_FIRST + BAND_COUNT,
  PORT_QUANT_SNR,
  PORT_ACTIVE_BACKEND,
  PORT_DELAY,
  PORT_DROPPED,

  PORT_IN_L,  ///< `in` in the mono plugin
  PORT_OUT_L, ///< `out` in the mono plugin
  PORT_IN_R,
  PORT_OUT_R,
  PORT_SOURCE,

  PORT_COUNT,
  MONO_PORT_COUNT = PORT_IN_R,
} Port;

typedef enum {
  PORT_KIND_ATOM_IN,
  PORT_KIND_ATOM_OUT,
  PORT_KIND_CONTROL_IN,
  PORT_KIND_CONTROL_OUT,
  PORT_KIND_AUDIO_IN,
  PORT_KIND_AUDIO_OUT,
} PortKind;

typedef enum {
  TAPER_HANN,
  TAPER_PERIODIC_HANN,
  TAPER_HAMMING,
  TAPER_BLACKMAN_HARRIS,
  TAPER_FLAT_TOP,
  TAPER_RECTANGULAR,
  TAPER_COUNT,
} TaperShape;

typedef enum { SOURCE_BOTH, SOURCE_LEFT, SOURCE_RIGHT, SOURCE_MID, SOURCE_SIDE } Source;

/// On `active_backend`, 0 means "none yet".
typedef enum { BACKEND_AUTO, BACKEND_VULKAN, BACKEND_CPU } BackendChoice;

/// Each level holds the ones before it.
typedef enum {
  SPECTRUM_OFF,
  SPECTRUM_MAGNITUDE,
  SPECTRUM_PHASE,
  SPECTRUM_REASSIGNED,
} SpectrumDetail;

typedef struct {
  const char* symbol; ///< As in the stereo plugin
  PortKind kind;
  Range range; ///< Of a control port
} PortInfo;

extern const PortInfo PORTS[PORT_COUNT];

/// The hop that the plugin uses when the ports hold these valid values. [thread-safe]
unsigned ports_effective_hop(unsigned fft_size, unsigned hop_samples);
