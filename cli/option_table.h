// Every option as a row, from which parsing, the help and shell completion come.
#pragma once

#include "cli/options.h"

typedef struct OptionInfo OptionInfo;

struct OptionInfo {
  const char* name;
  const char* value; ///< What the help calls its value; NULL if it takes none. "F" is a path
  const char* help;
  /// Reports a wrong value and returns false.
  bool (*apply)(Options* options, const OptionInfo* option, const char* text);
  int subject;                ///< The Port, OutputKind or Action, where `apply` serves several
  const char* const* choices; ///< Labels, where they are not a port's
  const char* heading;        ///< Of the part of the help that it begins
};

extern const OptionInfo OPTIONS[];
extern const size_t OPTION_COUNT;

/// The port that its value goes to, or NULL.
const PortInfo* option_port(const OptionInfo* option);

/// The labels of the words that it takes, and then NULL; or NULL if it takes none.
const char* const* option_choices(const OptionInfo* option);
