#include "cli/values.h"

#include "cli/report.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/// A year, whose samples are still far from overflowing.
#define LATEST_SECONDS 3.2e7

Words choice_word(const char* label) {
  Words word = {""};
  for (size_t i = 0; label[i] && i + 1 < sizeof word.text; ++i) {
    word.text[i] = (char)(label[i] == ' ' ? '-' : tolower((unsigned char)label[i]));
  }
  return word;
}

Words choice_words(const char* const* labels, const char* separator) {
  Words all = {""};
  for (size_t i = 0; labels[i]; ++i) {
    strncat(all.text, i ? separator : "", sizeof all.text - strlen(all.text) - 1);
    strncat(all.text, choice_word(labels[i]).text, sizeof all.text - strlen(all.text) - 1);
  }
  return all;
}

int find_choice(const char* text, const char* const* labels) {
  for (int i = 0; labels[i]; ++i) {
    if (strcmp(text, choice_word(labels[i]).text) == 0) {
      return i;
    }
  }
  return -1;
}

bool parse_choice(const char* name, const char* text, const char* const* labels, int* index) {
  *index = find_choice(text, labels);
  return *index >= 0 ||
         report(NULL, "--%s: '%s' is not one of %s", name, text, choice_words(labels, ", ").text);
}

bool parse_number(const char* name, const char* text, const Range* range, float* value) {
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

bool parse_time(const char* name, const char* text, double* seconds) {
  enum { MAX_FIELDS = 3 };
  const char* field = text;
  *seconds = 0;
  for (int i = 0; i < MAX_FIELDS; ++i) {
    char* end = NULL;
    const double value = strtod(field, &end);
    const size_t length = strspn(field, *end == ':' ? "0123456789" : "0123456789.");
    if (length == 0 || field + length != end || (i > 0 && value >= 60)) {
      break;
    }
    *seconds = 60 * *seconds + value;
    if (!*end && *seconds <= LATEST_SECONDS) {
      return true;
    }
    if (*end != ':') {
      break;
    }
    field = end + 1;
  }
  return report(NULL, "--%s: '%s' is not a time such as 95.5, 1:35.5 or 0:01:35", name, text);
}

/// NULL unless the number ends with `terminator`; else what follows that.
static const char* read_limit(const char* text, char terminator, double* value) {
  char* end = NULL;
  *value = strtod(text, &end);
  const bool is_thousands = *end == 'k';
  *value *= is_thousands ? 1000 : 1;
  return end != text && end[is_thousands] == terminator ? end + is_thousands + 1 : NULL;
}

bool parse_limits(const char* name, const char* text, Limits widest, Limits* limits) {
  const char* const second = read_limit(text, ':', &limits->low);
  if (second && read_limit(second, '\0', &limits->high) && limits->low >= widest.low &&
      limits->high >= limits->low + 1 && limits->high <= widest.high) {
    return true;
  }
  return report(NULL, "--%s: '%s' is not two rising numbers within %g:%g, at least 1 apart", name,
                text, widest.low, widest.high);
}
