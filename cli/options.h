// What the command line asks for.
#pragma once

#include "cli/input/audio_format.h"
#include "cli/output/kinds.h"
#include "cli/output/picture_style.h"
#include "plugin/protocol/ports.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum {
  ACTION_ANALYSE,
  ACTION_HELP,
  ACTION_VERSION,
  ACTION_LIST_DEVICES,
  ACTION_COMPLETION,
} Action;

typedef enum { SHELL_BASH, SHELL_ZSH, SHELL_FISH } Shell;
typedef enum { SUMMARY_TEXT, SUMMARY_JSON, SUMMARY_NONE } SummaryStyle;

/// All zeros asks for the first two.
typedef struct {
  unsigned number; ///< From 1
  Speaker speaker;
  bool is_all;
} ChannelWish;

typedef struct {
  Action action;
  Shell shell;
  char* const* files;
  size_t file_count;
  bool has_several; ///< Files, or a folder
  unsigned jobs;    ///< 0 for one on each core
  RawFormat raw;
  double start_seconds;
  double end_seconds; ///< May be infinite
  ChannelWish channel;
  float controls[PORT_COUNT]; ///< Valid values for the control inputs; the hop is the effective one
  bool hop_is_given;
  bool measures_loudness;
  const char* outputs[OUTPUT_KIND_COUNT]; ///< As given, or NULL
  SummaryStyle summary;
  PictureStyle picture;
} Options;

static inline bool options_draw(const Options* options, PictureView view) {
  return options->outputs[OUTPUT_PNG] && options->picture.view == view;
}
