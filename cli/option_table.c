#include "cli/option_table.h"

#include "cli/report.h"
#include "cli/signals.h"
#include "cli/values.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Each list is in the order of its enum.
static const char* const VIEWS[] = {"magnitude", "sharp", "phase", "constant-q",
                                    "spectrum",  "notes", NULL};
static const char* const CHANNELS[] = {"all", "left", "right", "centre", "lfe", NULL};
static const char* const RAW_ENCODINGS[] = {"s16", "s24", "s32", "f32", NULL};
static const char* const SHELLS[] = {"bash", "zsh", "fish", NULL};

static const Range CHANNEL_NUMBERS = {RANGE_INTEGER, 1, MAX_FILE_CHANNELS, 1};

static bool set_output(Options* options, const OptionInfo* option, const char* text) {
  options->outputs[option->subject] = text;
  return *text || report(NULL, "--%s: the name is empty", option->name);
}

/// An option with no value turns its switch the other way.
static bool set_port(Options* options, const OptionInfo* option, const char* text) {
  const PortInfo* const port = &PORTS[option->subject];
  float* const value = &options->controls[option->subject];
  options->hop_is_given |= option->subject == PORT_HOP;
  if (!text) {
    *value = 1 - port->range.fallback;
    return true;
  }
  if (!port->choices) {
    return parse_number(option->name, text, &port->range, value);
  }
  int index = 0;
  const bool is_choice = parse_choice(option->name, text, port->choices, &index);
  *value = (float)index;
  return is_choice;
}

static bool set_action(Options* options, const OptionInfo* option, const char* text) {
  int shell = 0;
  const bool is_valid = !text || parse_choice(option->name, text, SHELLS, &shell);
  options->action = (Action)option->subject;
  options->shell = (Shell)shell;
  return is_valid;
}

typedef enum { SWITCH_JSON, SWITCH_LOUDNESS, SWITCH_LINEAR } Switch;

static bool set_switch(Options* options, const OptionInfo* option, const char* text) {
  (void)text;
  options->summary = option->subject == SWITCH_JSON ? SUMMARY_JSON : options->summary;
  options->measures_loudness |= option->subject == SWITCH_LOUDNESS;
  options->picture.is_linear |= option->subject == SWITCH_LINEAR;
  return true;
}

static bool set_size(Options* options, const OptionInfo* option, const char* text) {
  char* end = NULL;
  const long width = strtol(text, &end, 10);
  const long height = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
  if (*end || width < PICTURE_MIN_WIDTH || width > PICTURE_MAX_SIDE ||
      height < PICTURE_MIN_HEIGHT || height > PICTURE_MAX_SIDE) {
    return report(NULL, "--%s: '%s' is not a size from %dx%d to %dx%d", option->name, text,
                  PICTURE_MIN_WIDTH, PICTURE_MIN_HEIGHT, PICTURE_MAX_SIDE, PICTURE_MAX_SIDE);
  }
  options->picture.width = (unsigned)width;
  options->picture.height = (unsigned)height;
  return true;
}

static bool set_view(Options* options, const OptionInfo* option, const char* text) {
  int view = 0;
  const bool is_valid = parse_choice(option->name, text, VIEWS, &view);
  options->picture.view = (PictureView)view;
  return is_valid;
}

static bool set_range(Options* options, const OptionInfo* option, const char* text) {
  const Limits widest = {0, MAX_SAMPLE_RATE / 2.0};
  return parse_limits(option->name, text, widest, &options->picture.frequency_hz);
}

static bool set_levels(Options* options, const OptionInfo* option, const char* text) {
  static const Limits widest = {SILENCE_DB, 20};
  return parse_limits(option->name, text, widest, &options->picture.level_db);
}

static bool set_start(Options* options, const OptionInfo* option, const char* text) {
  return parse_time(option->name, text, &options->start_seconds);
}

static bool set_end(Options* options, const OptionInfo* option, const char* text) {
  return parse_time(option->name, text, &options->end_seconds);
}

static bool set_jobs(Options* options, const OptionInfo* option, const char* text) {
  static const Range counts = {RANGE_INTEGER, 1, MAX_WORKERS, 1};
  float count = 0;
  const bool is_valid = parse_number(option->name, text, &counts, &count);
  options->jobs = is_valid ? (unsigned)count : 0;
  return is_valid;
}

static bool set_channel(Options* options, const OptionInfo* option, const char* text) {
  float number = 0;
  const int word = find_choice(strcmp(text, "center") == 0 ? "centre" : text, CHANNELS);
  if (word < 0 && isalpha((unsigned char)text[0])) {
    return report(NULL, "--%s: '%s' is neither a number nor one of %s", option->name, text,
                  choice_words(CHANNELS, ", ").text);
  }
  if (word < 0 && !parse_number(option->name, text, &CHANNEL_NUMBERS, &number)) {
    return false;
  }
  options->channel = (ChannelWish){(unsigned)number, word > 0 ? (Speaker)word : 0, word == 0};
  return true;
}

static bool set_raw(Options* options, const OptionInfo* option, const char* text) {
  static const Range rates = {RANGE_INTEGER, MIN_SAMPLE_RATE, MAX_SAMPLE_RATE, 0};
  char* const copy = formatted("%s", text);
  char* rest = copy;
  float rate = 0;
  float channels = 1;
  int encoding = RAW_S16;
  const bool is_valid =
      parse_number(option->name, strsep(&rest, ":"), &rates, &rate) &&
      (!rest || parse_number(option->name, strsep(&rest, ":"), &CHANNEL_NUMBERS, &channels)) &&
      (!rest || parse_choice(option->name, rest, RAW_ENCODINGS, &encoding));
  free(copy);
  if (is_valid) {
    options->raw = (RawFormat){(unsigned)rate, (unsigned)channels, (RawEncoding)encoding};
  }
  return is_valid;
}

// clang-format off
const OptionInfo OPTIONS[] = {
  {"png", "F", "a picture, as --view says", set_output, .subject = OUTPUT_PNG,
   .heading = "Outputs (F may be -, or a folder; it is a folder when there are several FILEs)"},
  {"csv", "F", "the pitch track: time,f0,note,cents,clarity", set_output, .subject = OUTPUT_CSV},
  {"npy", "F", "the spectrogram as float32 dBFS, frames by bins", set_output, .subject = OUTPUT_NPY},
  {"notes", "F", "the notes: onset,offset,midi,name,velocity", set_output, .subject = OUTPUT_NOTES},
  {"midi", "F", "the notes as a standard MIDI file", set_output, .subject = OUTPUT_MIDI},
  {"labels", "F", "the notes as labels for Audacity", set_output, .subject = OUTPUT_LABELS},
  {"chords", "F", "the chords: start,end,chord; it implies --poly", set_output, .subject = OUTPUT_CHORDS},
  {"json", NULL, "the summary as one line of JSON for each FILE", set_switch, .subject = SWITCH_JSON},
  {"loudness", NULL, "add loudness, its range and true peak to the summary", set_switch, .subject = SWITCH_LOUDNESS},

  {"start", "T", "begin here: seconds or [h:]m:s", set_start, .heading = "Input"},
  {"end", "T", "stop here", .apply = set_end},
  {"channel", "N", "only this one, from 1 [the first two], or", set_channel, .choices = CHANNELS},
  {"source", "NAME", "of two channels", set_port, .subject = PORT_SOURCE},
  {"raw", "RATE[:CHANNELS[:FORMAT]]", "input with no header; FORMAT is s16, s24, s32 or f32 [1:s16]", .apply = set_raw},
  {"jobs", "N", "files at a time [one for each core]", .apply = set_jobs},

  {"view", "NAME", "what it shows [magnitude]", set_view, .choices = VIEWS, .heading = "Picture"},
  {"size", "WxH", "in pixels [1600x900]", .apply = set_size},
  {"range", "LOW:HIGH", "the frequencies shown, such as 40:2k", .apply = set_range},
  {"db", "FLOOR:CEILING", "the levels shown, such as -90:-10", .apply = set_levels},
  {"linear", NULL, "space frequencies evenly, not by octaves", set_switch, .subject = SWITCH_LINEAR},

  {"fft-size", "N", "samples in a frame, a power of two", set_port, PORT_FFT_SIZE, .heading = "Spectrum"},
  {"hop", "N", "samples between frames, a power of two", set_port, .subject = PORT_HOP},
  {"window", "NAME", "the taper of a frame", set_port, .subject = PORT_TAPER},
  {"resolution", "N", "cycles in a constant-Q taper, a power of two", set_port, .subject = PORT_RESOLUTION},

  {"pitch-min", "HZ", "the lowest pitch to look for", set_port, PORT_PITCH_MIN, .heading = "Pitch and notes"},
  {"pitch-max", "HZ", "the highest", set_port, .subject = PORT_PITCH_MAX},
  {"gate", "DB", "no pitch below this level", set_port, .subject = PORT_GATE},
  {"tuning", "HZ", "of A4", set_port, .subject = PORT_TUNING},
  {"poly", NULL, "find several notes at once", set_port, .subject = PORT_POLYPHONY},
  {"fast-notes", NULL, "name one voice's notes sooner, at some risk", set_port, .subject = PORT_FAST_NOTES},
  {"no-pitch", NULL, "do not track pitch, which is faster", set_port, .subject = PORT_TRACK_PITCH},

  {"backend", "NAME", "what computes; auto is a hardware GPU or else the CPU", set_port, PORT_BACKEND, .heading = "Other"},
  {"list-devices", NULL, "list the Vulkan devices, which HOPSCOPE_DEVICE picks from", set_action, .subject = ACTION_LIST_DEVICES},
  {"completion", "SHELL", "print the script that completes these options", set_action, ACTION_COMPLETION, .choices = SHELLS},
  {"help", NULL, "print this; -h does too", set_action, .subject = ACTION_HELP},
  {"version", NULL, "print the version", set_action, .subject = ACTION_VERSION},
};
// clang-format on

const size_t OPTION_COUNT = sizeof OPTIONS / sizeof *OPTIONS;

const PortInfo* option_port(const OptionInfo* option) {
  return option->apply == set_port && option->value ? &PORTS[option->subject] : NULL;
}

const char* const* option_choices(const OptionInfo* option) {
  return option_port(option) ? option_port(option)->choices : option->choices;
}
