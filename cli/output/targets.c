#include "cli/output/targets.h"

#include "cli/report.h"

#include <errno.h>
#include <libgen.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct Targets {
  const Options* options;
  struct stat* inputs;
  void* claimed; ///< A tsearch() tree of the outputs so far, each by its canonical path
};

Targets* targets_new(const Options* options) {
  Targets* const targets = or_exit(calloc(1, sizeof *targets));
  targets->options = options;
  targets->inputs = or_exit(calloc(options->file_count, sizeof *targets->inputs));
  for (size_t i = 0; i < options->file_count; ++i) {
    if (is_standard_stream(options->files[i])) {
      fstat(STDIN_FILENO, &targets->inputs[i]);
    } else {
      stat(options->files[i], &targets->inputs[i]);
    }
  }
  return targets;
}

void targets_free(Targets* targets) {
  tdestroy(targets->claimed, free);
  free(targets->inputs);
  free(targets);
}

static bool is_input(const Targets* targets, const char* path) {
  struct stat status;
  const int failed = is_standard_stream(path) ? fstat(STDOUT_FILENO, &status) : stat(path, &status);
  if (failed || !(S_ISREG(status.st_mode) || S_ISBLK(status.st_mode))) {
    return false;
  }
  for (size_t i = 0; i < targets->options->file_count; ++i) {
    if (targets->inputs[i].st_dev == status.st_dev && targets->inputs[i].st_ino == status.st_ino) {
      return true;
    }
  }
  return false;
}

static const char* last_part(const char* path) {
  const char* const slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

/// Also for a file that does not exist yet.
static char* canonical(const char* path) {
  char* whole = realpath(path, NULL);
  if (!whole) {
    char* const copy = formatted("%s", path);
    char* const folder = realpath(dirname(copy), NULL);
    whole = folder ? formatted("%s/%s", folder, last_part(path)) : formatted("%s", path);
    free(folder);
    free(copy);
  }
  return whole;
}

static int compare_paths(const void* one, const void* other) {
  return strcmp(one, other);
}

/// False if an earlier output has this path. A device may take any number.
static bool claim(Targets* targets, const char* path) {
  struct stat status;
  if (is_standard_stream(path) || (stat(path, &status) == 0 && S_ISCHR(status.st_mode))) {
    return true;
  }
  char* const key = canonical(path);
  if (*(char**)or_exit(tsearch(key, &targets->claimed, compare_paths)) != key) {
    free(key);
    return false;
  }
  return true;
}

/// The input's name with another extension, and a number if that is taken.
static char* claim_in_folder(Targets* targets, const char* folder, const char* input,
                             const char* extension) {
  const char* const name = is_standard_stream(input) ? "stdin" : last_part(input);
  const char* const dot = strrchr(name, '.');
  char* const stem =
      formatted("%s%s%.*s", folder, *last_part(folder) ? "/" : "",
                (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name)), name);
  char* path = formatted("%s.%s", stem, extension);
  for (unsigned number = 2; !claim(targets, path); ++number) {
    free(path);
    path = formatted("%s-%u.%s", stem, number, extension);
  }
  free(stem);
  return path;
}

static bool names_folder(const Options* options, const char* given) {
  struct stat status;
  return options->file_count > 1 || !*last_part(given) ||
         (!is_standard_stream(given) && stat(given, &status) == 0 && S_ISDIR(status.st_mode));
}

static bool choose(Targets* targets, const char* input, OutputKind kind, char** path) {
  const char* const given = targets->options->outputs[kind];
  if (names_folder(targets->options, given)) {
    if (mkdir(given, 0777) != 0 && errno != EEXIST) {
      return report_errno(given);
    }
    *path = claim_in_folder(targets, given, input, OUTPUT_NAMES[kind]);
  } else {
    *path = formatted("%s", given);
    if (!claim(targets, *path)) {
      return report(*path, "two outputs cannot share one file");
    }
  }
  return !is_input(targets, *path) ||
         report(*path, "--%s would overwrite this input", OUTPUT_NAMES[kind]);
}

bool targets_choose(Targets* targets, const char* input, char* paths[OUTPUT_KIND_COUNT]) {
  bool usable = true;
  for (OutputKind kind = 0; kind < OUTPUT_KIND_COUNT; ++kind) {
    paths[kind] = NULL;
    if (usable && targets->options->outputs[kind]) {
      usable = choose(targets, input, kind, &paths[kind]);
    }
  }
  return usable;
}
