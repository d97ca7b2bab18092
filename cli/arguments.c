#include "cli/arguments.h"

#include "cli/option_table.h"
#include "cli/output/comparison.h"
#include "cli/output/targets.h"
#include "cli/paths.h"
#include "cli/report.h"

#include <getopt.h>
#include <math.h>
#include <stdlib.h>

enum {
  DEFAULT_WIDTH = 1600,
  DEFAULT_HEIGHT = 900,
  /// getopt_long() returns this plus the option's row. It lies above any letter.
  FIRST_CODE = 256,
};

static bool report_misuse(int code, const char* argument) {
  if (code == ':') {
    return report(argument, "needs a value");
  }
  if (optopt >= FIRST_CODE) {
    return report(argument, "takes no value");
  }
  const char letter[] = {'-', (char)optopt, '\0'};
  return report(optopt ? letter : argument, "unknown option; see hopscope --help");
}

static bool read_options(Options* options, int argument_count, char* arguments[]) {
  struct option* const known = or_exit(calloc(OPTION_COUNT + 1, sizeof *known));
  for (size_t row = 0; row < OPTION_COUNT; ++row) {
    known[row] =
        (struct option){OPTIONS[row].name, OPTIONS[row].value ? required_argument : no_argument,
                        NULL, FIRST_CODE + (int)row};
  }
  bool is_valid = true;
  for (int code = 0;
       is_valid && (code = getopt_long(argument_count, arguments, ":h", known, NULL)) != -1;) {
    if (code == 'h') {
      options->action = ACTION_HELP;
    } else if (code < FIRST_CODE) {
      is_valid = report_misuse(code, arguments[optind - 1]);
    } else {
      is_valid = OPTIONS[code - FIRST_CODE].apply(options, &OPTIONS[code - FIRST_CODE], optarg);
    }
  }
  free(known);
  return is_valid;
}

/// Standard output can carry one thing. The text summary gives way.
static bool share_standard_output(Options* options) {
  const char* user = options->summary == SUMMARY_JSON ? "json" : NULL;
  for (OutputKind kind = 0; kind < OUTPUT_KIND_COUNT; ++kind) {
    if (!is_standard_output(options->outputs[kind])) {
      continue;
    }
    if (user) {
      return report(NULL, "--%s and --%s cannot both use standard output", user,
                    OUTPUT_NAMES[kind].option);
    }
    user = OUTPUT_NAMES[kind].option;
    if (options->has_several && !(kind == OUTPUT_PNG && options_draw(options, PICTURE_SPECTRUM))) {
      return report(NULL, "--%s: with several files, name a folder instead of %s", user,
                    options->outputs[kind]);
    }
    options->summary = SUMMARY_NONE;
  }
  return true;
}

static bool check_pitch_is_there(const Options* options) {
  if (options->controls[PORT_TRACK_PITCH] != 0) {
    return true;
  }
  if (options->outputs[OUTPUT_CSV]) {
    return report(NULL, "--csv is the pitch track, which --no-pitch turns off");
  }
  if (options->controls[PORT_POLYPHONY] != 0) {
    return true;
  }
  for (OutputKind kind = OUTPUT_NOTES; kind <= OUTPUT_LABELS; ++kind) {
    if (options->outputs[kind]) {
      return report(NULL, "--%s needs the pitch, which --no-pitch turns off, or else --poly",
                    OUTPUT_NAMES[kind].option);
    }
  }
  return !options_draw(options, PICTURE_NOTES) ||
         report(NULL, "--view notes needs the pitch, which --no-pitch turns off, or else --poly");
}

static bool check_combination(Options* options) {
  const ChannelWish* const channel = &options->channel;
  const Limits range = options->picture.frequency_hz;
  if (options->file_count == 0) {
    return report(NULL, "no file is named; see hopscope --help");
  }
  if ((channel->number || channel->speaker || channel->is_all) &&
      options->controls[PORT_SOURCE] != SOURCE_BOTH) {
    return report(NULL, "--source is for the first two channels, and --channel picks others");
  }
  if (options->end_seconds <= options->start_seconds) {
    return report(NULL, "--end must be later than --start");
  }
  if (limits_are_given(range) && range.low < 1 && !options->picture.is_linear) {
    return report(NULL, "--range can start under 1 Hz only with --linear");
  }
  if (options->picture.is_linear && options->picture.view == PICTURE_NOTES) {
    return report(NULL, "--linear does not go with --view notes, whose rows are keys");
  }
  if (targets_share_picture(options) && walk_total(options).file_count > MAX_COMPARED) {
    return report(
        NULL,
        "--view spectrum draws at most %d files together; for a picture of each, name a folder",
        MAX_COMPARED);
  }
  return check_pitch_is_there(options) && share_standard_output(options);
}

bool arguments_parse(Options* options, int argument_count, char* arguments[]) {
  *options = (Options){.end_seconds = INFINITY,
                       .picture = {.width = DEFAULT_WIDTH, .height = DEFAULT_HEIGHT}};
  float* const controls = options->controls;
  for (Port port = 0; port < PORT_COUNT; ++port) {
    controls[port] = PORTS[port].range.fallback;
  }
  if (!read_options(options, argument_count, arguments)) {
    return false;
  }
  options->files = arguments + optind;
  options->file_count = (size_t)(argument_count - optind);
  options->has_several =
      options->file_count > 1 || (options->file_count && is_folder(options->files[0]));
  controls[PORT_HOP] =
      (float)ports_effective_hop((unsigned)controls[PORT_FFT_SIZE], (unsigned)controls[PORT_HOP]);
  if (options->outputs[OUTPUT_CHORDS]) {
    controls[PORT_POLYPHONY] = 1;
  }
  return options->action != ACTION_ANALYSE || check_combination(options);
}
