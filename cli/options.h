// The command line.
#pragma once

#include "plugin/protocol/ports.h"
#include "plugin/protocol/view_settings.h"

#include <stdbool.h>
#include <stddef.h>

typedef enum { OUTPUT_PNG, OUTPUT_CSV, OUTPUT_NPY, OUTPUT_KIND_COUNT } OutputKind;

/// Each kind's option, file extension and JSON key.
extern const char* const OUTPUT_NAMES[OUTPUT_KIND_COUNT];

/// The names of the choices of a port, in the order of its values, and then NULL.
extern const char* const TAPER_NAMES[];
extern const char* const SOURCE_NAMES[];
extern const char* const BACKEND_NAMES[];

typedef enum { ACTION_ANALYSE, ACTION_HELP, ACTION_VERSION, ACTION_LIST_DEVICES } Action;
typedef enum { SUMMARY_TEXT, SUMMARY_JSON, SUMMARY_NONE } SummaryStyle;

typedef struct {
  Action action;
  char* const* files;
  size_t file_count;
  const char* outputs[OUTPUT_KIND_COUNT]; ///< As given, or NULL
  SummaryStyle summary;
  float controls[PORT_COUNT]; ///< Valid values for the control inputs; the hop is the effective one
  bool hop_is_given;
  unsigned channel; ///< The one to analyse, from 1; 0 for the first two
  unsigned width;
  unsigned height;
  ViewMode view;
} Options;

/// Reports wrong usage and returns false. `options` points into `arguments`.
bool options_parse(Options* options, int argument_count, char* arguments[]);

/// Whether a path stands for standard input or output.
bool is_standard_stream(const char* path);

/// What messages call one of the `files`.
const char* input_name(const char* path);
