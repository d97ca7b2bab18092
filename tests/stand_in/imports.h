// Redirects the calls that one loaded binary makes to its libraries. This is how tests get between
// the shipped plugin and the system, with no switch in the plugin and no effect on other code.
#pragma once

#include <stdbool.h>

/// As a `binary`: the test program itself.
#define THIS_PROGRAM NULL
#define PLUGIN_BINARY BUILD_DIR "/lv2/hopscope.lv2/hopscope.so"

typedef void (*AnyFunction)(void);

/// Loads `binary` if need be. False if it does not import `name`.
bool imports_redirect(const char* binary, const char* name, AnyFunction replacement);

/// The same, for a replacement that must have the function's type.
#define REDIRECT(binary, name, replacement)                                                        \
  imports_redirect(binary, #name, (AnyFunction)(1 ? (replacement) : (name)))
