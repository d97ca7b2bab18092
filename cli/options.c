#include "cli/options.h"

#include "cli/picture.h"
#include "cli/report.h"

#include <getopt.h>
#include <stdlib.h>
#include <string.h>

const char* const OUTPUT_NAMES[OUTPUT_KIND_COUNT] = {"png", "csv", "npy"};
const char* const TAPER_NAMES[] = {"hann",     "periodic-hann", "hamming", "blackman-harris",
                                   "flat-top", "rectangular",   NULL};
const char* const SOURCE_NAMES[] = {"both", "left", "right", "mid", "side", NULL};
const char* const BACKEND_NAMES[] = {"auto", "vulkan", "cpu", NULL};
static const char* const VIEW_NAMES[] = {"magnitude", "sharp", "phase", NULL};

enum { DEFAULT_WIDTH = 1600, DEFAULT_HEIGHT = 900, MAX_FILE_CHANNELS = 1024 };

// What getopt_long() returns, above any letter. Three of them start a run of codes.
enum {
  OPTION_JSON = 256,
  OPTION_NO_PITCH,
  OPTION_CHANNEL,
  OPTION_SIZE,
  OPTION_VIEW,
  OPTION_ACTION,
  OPTION_OUTPUT = OPTION_ACTION + ACTION_LIST_DEVICES + 1,
  OPTION_PORT = OPTION_OUTPUT + OUTPUT_KIND_COUNT,
};

static const struct option LONG_OPTIONS[] = {
    {"png", required_argument, NULL, OPTION_OUTPUT + OUTPUT_PNG},
    {"csv", required_argument, NULL, OPTION_OUTPUT + OUTPUT_CSV},
    {"npy", required_argument, NULL, OPTION_OUTPUT + OUTPUT_NPY},
    {"json", no_argument, NULL, OPTION_JSON},
    {"size", required_argument, NULL, OPTION_SIZE},
    {"view", required_argument, NULL, OPTION_VIEW},
    {"fft-size", required_argument, NULL, OPTION_PORT + PORT_FFT_SIZE},
    {"hop", required_argument, NULL, OPTION_PORT + PORT_HOP},
    {"window", required_argument, NULL, OPTION_PORT + PORT_TAPER},
    {"source", required_argument, NULL, OPTION_PORT + PORT_SOURCE},
    {"channel", required_argument, NULL, OPTION_CHANNEL},
    {"backend", required_argument, NULL, OPTION_PORT + PORT_BACKEND},
    {"pitch-min", required_argument, NULL, OPTION_PORT + PORT_PITCH_MIN},
    {"pitch-max", required_argument, NULL, OPTION_PORT + PORT_PITCH_MAX},
    {"gate", required_argument, NULL, OPTION_PORT + PORT_GATE},
    {"tuning", required_argument, NULL, OPTION_PORT + PORT_TUNING},
    {"no-pitch", no_argument, NULL, OPTION_NO_PITCH},
    {"list-devices", no_argument, NULL, OPTION_ACTION + ACTION_LIST_DEVICES},
    {"help", no_argument, NULL, OPTION_ACTION + ACTION_HELP},
    {"version", no_argument, NULL, OPTION_ACTION + ACTION_VERSION},
    {0},
};

bool is_standard_stream(const char* path) {
  return path && strcmp(path, "-") == 0;
}

const char* input_name(const char* path) {
  return is_standard_stream(path) ? "standard input" : path;
}

static bool parse_choice(const char* name, const char* text, const char* const* choices,
                         float* value) {
  char all[256] = "";
  for (size_t i = 0; choices[i]; ++i) {
    if (strcmp(text, choices[i]) == 0) {
      *value = (float)i;
      return true;
    }
    const size_t used = strlen(all);
    snprintf(all + used, sizeof all - used, "%s%s", i ? ", " : "", choices[i]);
  }
  return report(NULL, "--%s: '%s' is not one of %s", name, text, all);
}

/// Where a host would have the value clamped, a person is better told.
static bool parse_number(const char* name, const char* text, const Range* range, float* value) {
  char* end = NULL;
  *value = strtof(text, &end);
  if (end != text && !*end && range_constrain(range, *value) == *value) {
    return true;
  }
  const char* const kind = range->kind == RANGE_POWER_OF_TWO ? "power of two"
                           : range->kind == RANGE_INTEGER    ? "whole number"
                                                             : "number";
  return report(NULL, "--%s: '%s' is not a %s from %g to %g", name, text, kind, range->minimum,
                range->maximum);
}

static bool parse_control(Options* options, Port port, const char* name, const char* text) {
  const char* const* const choices = port == PORT_TAPER     ? TAPER_NAMES
                                     : port == PORT_SOURCE  ? SOURCE_NAMES
                                     : port == PORT_BACKEND ? BACKEND_NAMES
                                                            : NULL;
  options->hop_is_given |= port == PORT_HOP;
  return choices ? parse_choice(name, text, choices, &options->controls[port])
                 : parse_number(name, text, &PORTS[port].range, &options->controls[port]);
}

static bool parse_size(Options* options, const char* text) {
  char* end = NULL;
  const long width = strtol(text, &end, 10);
  const long height = *end == 'x' ? strtol(end + 1, &end, 10) : 0;
  if (*end || width < PICTURE_MIN_WIDTH || width > PICTURE_MAX_SIDE ||
      height < PICTURE_MIN_HEIGHT || height > PICTURE_MAX_SIDE) {
    return report(NULL, "--size: '%s' is not a size from %dx%d to %dx%d", text, PICTURE_MIN_WIDTH,
                  PICTURE_MIN_HEIGHT, PICTURE_MAX_SIDE, PICTURE_MAX_SIDE);
  }
  options->width = (unsigned)width;
  options->height = (unsigned)height;
  return true;
}

static bool apply(Options* options, const struct option* option, const char* text) {
  static const Range channels = {RANGE_INTEGER, 1, MAX_FILE_CHANNELS, 1};
  const int code = option->val;
  float value = 0;
  if (code >= OPTION_PORT) {
    return parse_control(options, (Port)(code - OPTION_PORT), option->name, text);
  }
  if (code >= OPTION_OUTPUT) {
    options->outputs[code - OPTION_OUTPUT] = text;
    return *text || report(NULL, "--%s: the name is empty", option->name);
  }
  switch (code) {
  case OPTION_JSON:
    options->summary = SUMMARY_JSON;
    return true;
  case OPTION_NO_PITCH:
    options->controls[PORT_TRACK_PITCH] = 0;
    return true;
  case OPTION_SIZE:
    return parse_size(options, text);
  case OPTION_CHANNEL:
    if (!parse_number(option->name, text, &channels, &value)) {
      return false;
    }
    options->channel = (unsigned)value;
    return true;
  case OPTION_VIEW:
    if (!parse_choice(option->name, text, VIEW_NAMES, &value)) {
      return false;
    }
    options->view = (ViewMode)value;
    return true;
  default:
    options->action = (Action)(code - OPTION_ACTION);
    return true;
  }
}

static bool report_misuse(int code, const char* argument) {
  if (code == ':') {
    return report(argument, "needs a value");
  }
  if (optopt >= OPTION_JSON) {
    return report(argument, "takes no value");
  }
  const char letter[] = {'-', (char)optopt, '\0'};
  return report(optopt ? letter : argument, "unknown option; see hopscope --help");
}

/// Standard output can carry one thing. The text summary gives way.
static bool share_standard_output(Options* options) {
  const char* user = options->summary == SUMMARY_JSON ? "json" : NULL;
  for (int kind = 0; kind < OUTPUT_KIND_COUNT; ++kind) {
    if (!is_standard_stream(options->outputs[kind])) {
      continue;
    }
    if (user) {
      return report(NULL, "--%s and --%s cannot both use standard output", user,
                    OUTPUT_NAMES[kind]);
    }
    user = OUTPUT_NAMES[kind];
    if (options->file_count > 1) {
      return report(NULL, "--%s: with several files, name a folder instead of -", user);
    }
    options->summary = SUMMARY_NONE;
  }
  return true;
}

static bool check_combination(Options* options) {
  if (options->file_count == 0) {
    return report(NULL, "no file is named; see hopscope --help");
  }
  if (options->outputs[OUTPUT_CSV] && options->controls[PORT_TRACK_PITCH] == 0) {
    return report(NULL, "--csv is the pitch track, which --no-pitch turns off");
  }
  if (options->channel && options->controls[PORT_SOURCE] != SOURCE_BOTH) {
    return report(NULL, "--source needs two channels, and --channel picks one");
  }
  return share_standard_output(options);
}

bool options_parse(Options* options, int argument_count, char* arguments[]) {
  *options = (Options){.width = DEFAULT_WIDTH, .height = DEFAULT_HEIGHT};
  float* const controls = options->controls;
  for (int port = 0; port < PORT_COUNT; ++port) {
    controls[port] = PORTS[port].range.fallback;
  }
  for (int code = 0, index = 0;
       (code = getopt_long(argument_count, arguments, ":h", LONG_OPTIONS, &index)) != -1;) {
    if (code == 'h') {
      options->action = ACTION_HELP;
    } else if (code < OPTION_JSON) {
      return report_misuse(code, arguments[optind - 1]);
    } else if (!apply(options, &LONG_OPTIONS[index], optarg)) {
      return false;
    }
  }
  options->files = arguments + optind;
  options->file_count = (size_t)(argument_count - optind);
  controls[PORT_HOP] =
      (float)ports_effective_hop((unsigned)controls[PORT_FFT_SIZE], (unsigned)controls[PORT_HOP]);
  return options->action != ACTION_ANALYSE || check_combination(options);
}
