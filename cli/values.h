// Reads the values of options. Each function reports a wrong one under the option's `name`, and
// returns false.
#pragma once

#include "cli/output/picture_style.h"
#include "plugin/protocol/range.h"

#include <stddef.h>

typedef struct {
  char text[256];
} Words;

/// What the command line and the JSON call a choice: "flat-top" for "Flat top".
Words choice_word(const char* label);

/// The words for all `labels`, which end with NULL.
Words choice_words(const char* const* labels, const char* separator);

/// The place of the label that `text` is the word for, or -1. It reports nothing.
int find_choice(const char* text, const char* const* labels);

bool parse_choice(const char* name, const char* text, const char* const* labels, int* index);

/// Where a host would have the value clamped, a person is better told.
bool parse_number(const char* name, const char* text, const Range* range, float* value);

/// Seconds, or [h:]m:s.
bool parse_time(const char* name, const char* text, double* seconds);

/// Two rising numbers with a colon between them, within `widest`. A "k" stands for thousands.
bool parse_limits(const char* name, const char* text, Limits widest, Limits* limits);
