#include "plugin/protocol/ports.h"

#include "plugin/protocol/prefix.h"

#include <string.h>

const PluginInfo PLUGINS[PLUGIN_COUNT] = {
    [PLUGIN_MONO] = {HOPSCOPE_MONO_URI, "Hopscope Mono",
                     "Spectrum, pitch and meters for one channel. On a stereo track, use Hopscope "
                     "Stereo. The audio passes through untouched.",
                     1},
    [PLUGIN_STEREO] = {HOPSCOPE_STEREO_URI, "Hopscope Stereo",
                       "Spectrum, pitch and meters for a stereo track or bus. The audio passes "
                       "through untouched.",
                       2},
    [PLUGIN_NOTES] = {HOPSCOPE_NOTES_URI, "Hopscope Notes",
                      "Turns a voice or an instrument into MIDI notes, live. The audio passes "
                      "through untouched.",
                      1},
};

// clang-format off
#define INPUT(symbol, name, steps, ...) symbol, name, .kind = PORT_KIND_CONTROL_IN, {RANGE_##steps, __VA_ARGS__}
#define OUTPUT(symbol, name, steps, ...) symbol, name, .kind = PORT_KIND_CONTROL_OUT, {RANGE_##steps, __VA_ARGS__}
#define SWITCH(symbol, name, fallback) INPUT(symbol, name, TOGGLE, 0, 1, fallback)
#define LEVEL(symbol, name, in) OUTPUT(symbol, name, CONTINUOUS, SILENCE_DB, 12, SILENCE_DB), .unit = in
#define BAND(symbol, name) {LEVEL("band_" symbol, "Band " name, "units:db")}
#define CHOICES(...) .choices = (const char* const[]){__VA_ARGS__, NULL}
#define FIRST .listing = LISTED_FIRST
#define HIDDEN .listing = LISTED_NOWHERE
#define ONLY_STEREO .only_in = 1 << PLUGIN_STEREO
#define ONLY_NOTES .only_in = 1 << PLUGIN_NOTES
#define LOGARITHMIC .turtle = "lv2:portProperty pprops:logarithmic"

const PortInfo PORTS[PORT_COUNT] = {
  [PORT_CONTROL]         = {"control", "Control", .kind = PORT_KIND_ATOM_IN,
                            .turtle = "atom:supports time:Position, patch:Message ; rsz:minimumSize 65536"},
  [PORT_NOTIFY]          = {"notify", "Notify", .kind = PORT_KIND_ATOM_OUT,
                            .turtle = "atom:supports patch:Message ; rsz:minimumSize 131072"},

  [PORT_FFT_SIZE]        = {INPUT("fft_size", "FFT size", POWER_OF_TWO, MIN_FFT_SIZE, MAX_FFT_SIZE, 4096), "units:frame",
                            .comment = "Samples in a frame. More resolve frequency, fewer resolve time."},
  [PORT_HOP]             = {INPUT("hop", "Hop", POWER_OF_TWO, 32, 8192, 512), "units:frame",
                            .comment = "Samples between frames, held between 1/64 of the FFT size and all of it."},
  [PORT_TAPER]           = {INPUT("window", "Window", INTEGER, 0, TAPER_COUNT - 1, TAPER_HANN),
                            CHOICES("Hann", "Periodic Hann", "Hamming", "Blackman-Harris", "Flat top", "Rectangular")},
  [PORT_TRACK_PITCH]     = {SWITCH("track_pitch", "Track pitch", 1), FIRST},
  [PORT_PITCH_MIN]       = {INPUT("pitch_min", "Lowest pitch", CONTINUOUS, 20, 5000, 25), "units:hz", LOGARITHMIC},
  [PORT_PITCH_MAX]       = {INPUT("pitch_max", "Highest pitch", CONTINUOUS, 20, 5000, 4500), "units:hz", LOGARITHMIC},
  [PORT_GATE]            = {INPUT("gate", "Gate", CONTINUOUS, -120, 0, -70), "units:db", FIRST,
                            .comment = "Quieter sound has no pitch."},
  [PORT_TUNING]          = {INPUT("tuning", "Tuning", CONTINUOUS, 380, 480, 440), "units:hz", FIRST,
                            .comment = "The frequency of A4."},
  [PORT_QUANT_BITS]      = {INPUT("quant_bits", "Quantise to", INTEGER, 2, 24, 16), "hs:bitUnit",
                            .comment = "The word length that the quantisation SNR tries. The audio is not changed."},
  [PORT_BACKEND]         = {INPUT("backend", "Back end", INTEGER, 0, BACKEND_CPU, BACKEND_AUTO),
                            CHOICES("Auto", "Vulkan", "CPU"),
                            .comment = "Auto uses a hardware GPU when that saves time. Vulkan accepts a software device too."},
  [PORT_SEND_SPECTRUM]   = {INPUT("send_spectrum", "Send spectrum", INTEGER, 0, SPECTRUM_REASSIGNED, 0),
                            CHOICES("Off", "Magnitude", "Magnitude and phase", "Magnitude, phase and reassignment")},
  [PORT_SEND_PITCH]      = {SWITCH("send_pitch", "Send pitch", 0)},
  [PORT_SEND_AUTOCORRELATION] = {SWITCH("send_autocorrelation", "Send autocorrelation", 0)},
  [PORT_FREEWHEEL]       = {SWITCH("freewheel", "Freewheel", 0), HIDDEN, .turtle = "lv2:designation lv2:freeWheeling",
                            .comment = "Set by the host while it renders: each run then waits for its analysis."},

  [PORT_PITCH]           = {OUTPUT("pitch", "Pitch", CONTINUOUS, 0, 5000, 0), "units:hz", FIRST,
                            .comment = "0 when there is none."},
  [PORT_NOTE]            = {OUTPUT("note", "Note", INTEGER, -1, 127, -1), "units:midiNote", FIRST,
                            .comment = "60 is C4, and -1 is none.",
                            .turtle = "lv2:scalePoint [ rdf:value -1 ; rdfs:label \"None\" ]"},
  [PORT_CENTS]           = {OUTPUT("cents", "Cents", CONTINUOUS, -50, 50, 0), "units:cent", FIRST},
  [PORT_CLARITY]         = {OUTPUT("clarity", "Clarity", CONTINUOUS, 0, 1, 0),
                            .comment = "How periodic the sound is."},
  [PORT_LEVEL]           = {LEVEL("level", "Level", "units:db"), FIRST},
  [PORT_PEAK_FREQ]       = {OUTPUT("peak_freq", "Peak frequency", CONTINUOUS, 0, 384000, 0), "units:hz"},
  [PORT_PEAK_LEVEL]      = {LEVEL("peak_level", "Peak level", "units:db")},
  [PORT_BAND_FIRST]      = BAND("31", "31 Hz"), BAND("63", "63 Hz"), BAND("125", "125 Hz"), BAND("250", "250 Hz"),
                           BAND("500", "500 Hz"), BAND("1k", "1 kHz"), BAND("2k", "2 kHz"), BAND("4k", "4 kHz"),
                           BAND("8k", "8 kHz"), BAND("16k", "16 kHz"),
  [PORT_BITS]            = {OUTPUT("bits", "Bit depth", CONTINUOUS, 0, 32, 0), "hs:bitUnit",
                            .comment = "The true resolution of the last second: 32 for no grid, 0 for silence."},
  [PORT_QUANT_SNR]       = {OUTPUT("quant_snr", "Quantisation SNR", CONTINUOUS, 0, 200, 0), "units:db"},
  [PORT_ACTIVE_BACKEND]  = {OUTPUT("active_backend", "Active back end", INTEGER, 0, BACKEND_CPU, 0),
                            CHOICES("None yet", "Vulkan", "CPU")},
  [PORT_DELAY]           = {OUTPUT("delay", "Estimate delay", CONTINUOUS, 0, 1000, 0), "units:ms",
                            .comment = "How far the newest estimate lies behind the input. The audio is not delayed."},
  [PORT_DROPPED]         = {OUTPUT("dropped", "Dropped frames", INTEGER, 0, 16777216, 0)},

  [PORT_IN_L]            = {"in_l", "In left", .kind = PORT_KIND_AUDIO_IN},
  [PORT_OUT_L]           = {"out_l", "Out left", .kind = PORT_KIND_AUDIO_OUT},
  [PORT_IN_R]            = {"in_r", "In right", .kind = PORT_KIND_AUDIO_IN, ONLY_STEREO},
  [PORT_OUT_R]           = {"out_r", "Out right", .kind = PORT_KIND_AUDIO_OUT, ONLY_STEREO},
  [PORT_SOURCE]          = {INPUT("source", "Source", INTEGER, 0, SOURCE_SIDE, SOURCE_BOTH), ONLY_STEREO, FIRST,
                            CHOICES("Both", "Left", "Right", "Mid", "Side"),
                            .comment = "Both averages the channels' power, so that opposite phases do not cancel."},

  [PORT_ENABLED]         = {SWITCH("enabled", "Enabled", 1), HIDDEN, .turtle = "lv2:designation lv2:enabled",
                            .comment = "Off: the audio passes and nothing is analysed."},
  [PORT_RESOLUTION]      = {INPUT("resolution", "Resolution", POWER_OF_TWO, MIN_RESOLUTION, MAX_RESOLUTION, 64),
                            .comment = "Cycles that constant-Q listens to. More part close notes, fewer react sooner."},
  [PORT_SEND_CONSTANT_Q] = {SWITCH("send_constant_q", "Send constant-Q", 0)},
  [PORT_SEND_TRACKS]     = {SWITCH("send_tracks", "Send tracks", 0)},
  [PORT_LOUDNESS]        = {SWITCH("loudness", "Measure loudness", 0), FIRST},
  [PORT_RESTART_METERS]  = {SWITCH("restart_meters", "Restart meters", 0), FIRST, .turtle = "lv2:portProperty pprops:trigger",
                            .comment = "Starts integrated loudness, range, true peak and the long average afresh."},
  [PORT_POLYPHONY]       = {SWITCH("polyphony", "Polyphony", 0), FIRST,
                            .comment = "Finds several notes at once, and names chords."},
  [PORT_FAST_NOTES]      = {SWITCH("fast_notes", "Fast notes", 0),
                            .comment = "One voice: notes come sooner, at some risk of a wrong one."},
  [PORT_SEND_NOTES]      = {SWITCH("send_notes", "Send notes", 0)},
  [PORT_MIDI_MODE]       = {INPUT("midi_mode", "MIDI mode", INTEGER, 0, MIDI_MODE_MPE, MIDI_MODE_NOTES), ONLY_NOTES, FIRST,
                            CHOICES("Notes", "With pitch bend", "MPE")},
  [PORT_MIDI_CHANNEL]    = {INPUT("midi_channel", "MIDI channel", INTEGER, 1, 16, 1), ONLY_NOTES, FIRST},

  [PORT_LUFS_MOMENTARY]  = {LEVEL("lufs_momentary", "Momentary loudness", "hs:lufsUnit")},
  [PORT_LUFS_SHORT]      = {LEVEL("lufs_short", "Short-term loudness", "hs:lufsUnit")},
  [PORT_LUFS_INTEGRATED] = {LEVEL("lufs_integrated", "Integrated loudness", "hs:lufsUnit")},
  [PORT_LOUDNESS_RANGE]  = {OUTPUT("loudness_range", "Loudness range", CONTINUOUS, 0, 100, 0), "hs:luUnit"},
  [PORT_TRUE_PEAK]       = {LEVEL("true_peak", "True peak", "units:db")},
  [PORT_CORRELATION]     = {OUTPUT("correlation", "Correlation", CONTINUOUS, -1, 1, 0), ONLY_STEREO,
                            .comment = "1 is mono, 0 is wide, and under 0 the channels cancel."},
};
// clang-format on

Plugin plugin_of_uri(const char* uri) {
  Plugin plugin = 0;
  while (plugin < PLUGIN_COUNT && strcmp(PLUGINS[plugin].uri, uri) != 0) {
    ++plugin;
  }
  return plugin;
}

bool plugin_has_port(Plugin plugin, Port port) {
  return !PORTS[port].only_in || PORTS[port].only_in >> plugin & 1;
}

uint32_t port_index(Plugin plugin, Port port) {
  uint32_t index = 0;
  for (Port earlier = 0; earlier < port; ++earlier) {
    index += plugin_has_port(plugin, earlier);
  }
  return index;
}

Port port_at(Plugin plugin, uint32_t index) {
  if (index < PORT_IN_R) { // Hosts connect audio for every block, and these are in all plugins
    return (Port)index;
  }
  Port port = PORT_IN_R;
  for (uint32_t at = PORT_IN_R; port < PORT_COUNT; ++port) {
    if (plugin_has_port(plugin, port) && at++ == index) {
      break;
    }
  }
  return port;
}

unsigned ports_effective_hop(unsigned fft_size, unsigned hop_samples) {
  const unsigned shortest = fft_size / 64;
  return hop_samples < shortest ? shortest : hop_samples > fft_size ? fft_size : hop_samples;
}
