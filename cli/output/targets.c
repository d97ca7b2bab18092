#include "cli/output/targets.h"

#include "cli/input/file_kind.h"
#include "cli/name_table.h"
#include "cli/paths.h"
#include "cli/report.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/// In `claims`: an output reaches this path through a link.
#define CLAIMED_BY_LINK UINT32_MAX

struct Targets {
  const Options* options;
  NameTable inputs; ///< Those on the command line, which may be anything
  NameTable claims; ///< By canonical path: how many outputs have asked for it
};

/// With no link in its folders, of which the last ones need not exist. For free().
static char* canonical(const char* path) {
  char* const copy = formatted("%s%s", path[0] == '/' ? "/." : "./", path);
  char* folder = NULL;
  char* slash = strrchr(copy, '/');
  for (; slash > copy; slash = memrchr(copy, '/', (size_t)(slash - copy))) {
    *slash = '\0';
    folder = realpath(copy, NULL);
    *slash = '/';
    if (folder) {
      break;
    }
  }
  char* const whole = formatted("%s%s", folder ? folder : "", folder ? slash : path);
  free(folder);
  free(copy);
  return whole;
}

static uint32_t* claim_of(Targets* targets, const char* path) {
  char* const name = canonical(path);
  uint32_t* const claim = name_table_find(&targets->claims, name);
  free(name);
  return claim;
}

static bool refuse_sharing(const char* path) {
  return report(path, "two outputs cannot share one file");
}

/// A link's own name is claimed as any other. This claims the file that it leads to.
static bool claim_behind_link(Targets* targets, const char* path) {
  char* const followed = path_follow_links(path);
  bool is_free = true;
  if (strcmp(followed, path) != 0) {
    uint32_t* const claim = claim_of(targets, followed);
    is_free = *claim == 0;
    *claim = CLAIMED_BY_LINK;
  }
  free(followed);
  return is_free || refuse_sharing(path);
}

static bool check_content(Targets* targets, const char* path, OutputKind kind, bool spares_others) {
  const char* const option = OUTPUT_NAMES[kind].option;
  const bool is_appended = is_standard_output(path);
  const char* const file = is_standard_stream(path) ? "/proc/self/fd/1" : path;
  const char* const name = is_standard_stream(path) ? "standard output" : path;
  struct stat status;
  if (stat(file, &status) != 0 || !(S_ISREG(status.st_mode) || S_ISBLK(status.st_mode))) {
    return true;
  }
  if (*name_table_find_file(&targets->inputs, &status)) {
    return report(name, "--%s would overwrite this input", option);
  }
  const Content content = file_content(file);
  if (content == CONTENT_AUDIO) {
    return report(name, "--%s would overwrite this audio; is the output's name missing?", option);
  }
  if (content == CONTENT_OTHERS_WORK && spares_others) {
    return report(name, "--%s would overwrite a file that hopscope did not write", option);
  }
  return content != CONTENT_UNKNOWN || is_appended ||
         report(name, "--%s would overwrite what may be audio; remove it first", option);
}

/// A device may take any number of outputs.
static bool is_device(const char* path) {
  struct stat status;
  return is_standard_output(path) || (stat(path, &status) == 0 && S_ISCHR(status.st_mode));
}

static bool claim_file(Targets* targets, const char* path) {
  return is_device(path) ||
         ((*claim_of(targets, path))++ ? refuse_sharing(path) : claim_behind_link(targets, path));
}

static bool names_folder(const char* given) {
  return !*last_part(given) || is_folder(given);
}

bool targets_share_picture(const Options* options) {
  return options->has_several && options_draw(options, PICTURE_SPECTRUM) &&
         !names_folder(options->outputs[OUTPUT_PNG]);
}

static bool is_shared(const Options* options, OutputKind kind) {
  return kind == OUTPUT_PNG && targets_share_picture(options);
}

static bool goes_in_folder(const Options* options, OutputKind kind) {
  return (options->has_several && !is_shared(options, kind)) ||
         names_folder(options->outputs[kind]);
}

/// Two names of one file.
static bool are_hard_links(const char* one, const char* other) {
  struct stat first;
  struct stat second;
  return one && other && stat(one, &first) == 0 && stat(other, &second) == 0 &&
         S_ISREG(first.st_mode) && first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static bool check_given(Targets* targets, OutputKind kind) {
  const Options* const options = targets->options;
  const char* const given = options->outputs[kind];
  if (!check_content(targets, given, kind, false)) {
    return false;
  }
  if (goes_in_folder(options, kind)) {
    return access(given, F_OK) != 0 || is_folder(given) ||
           report(given, "--%s needs a folder here, and this is none", OUTPUT_NAMES[kind].option);
  }
  for (OutputKind other = 0; other < kind; ++other) {
    if (are_hard_links(given, options->outputs[other])) {
      return refuse_sharing(given);
    }
  }
  return claim_file(targets, given);
}

Targets* targets_new(const Options* options) {
  Targets* const targets = or_exit(calloc(1, sizeof *targets));
  targets->options = options;
  for (size_t i = 0; i < options->file_count; ++i) {
    const char* const path = options->files[i];
    struct stat status;
    if ((is_standard_stream(path) ? fstat(STDIN_FILENO, &status) : stat(path, &status)) == 0) {
      *name_table_find_file(&targets->inputs, &status) = 1;
    }
  }
  for (OutputKind kind = 0; kind < OUTPUT_KIND_COUNT; ++kind) {
    if (options->outputs[kind] && !check_given(targets, kind)) {
      targets_free(targets);
      return NULL;
    }
  }
  return targets;
}

void targets_free(Targets* targets) {
  name_table_clear(&targets->inputs);
  name_table_clear(&targets->claims);
  free(targets);
}

/// The input's place below `folder`, less its extension. For free().
static char* stem_in(const char* folder, const Input* input) {
  const char* const name = input->below                      ? input->below
                           : is_standard_stream(input->path) ? "stdin"
                                                             : last_part(input->path);
  char* const stem = path_join(folder, name);
  char* const dot = strrchr(stem, '.');
  if (dot && dot > last_part(stem)) {
    *dot = '\0';
  }
  return stem;
}

/// The input's name with another extension, and a number if that is taken. For free().
static char* claim_in_folder(Targets* targets, const Input* input, OutputKind kind) {
  const char* const extension = OUTPUT_NAMES[kind].extension;
  char* const stem = stem_in(targets->options->outputs[kind], input);
  char* const plain = formatted("%s.%s", stem, extension);
  char* path = NULL;
  for (bool is_taken = true; is_taken;) {
    uint32_t* const claim = claim_of(targets, plain);
    free(path);
    if (*claim == CLAIMED_BY_LINK) {
      path = NULL;
      refuse_sharing(plain);
      break;
    }
    const uint32_t number = ++*claim;
    path = number == 1 ? formatted("%s", plain) : formatted("%s-%u.%s", stem, number, extension);
    uint32_t* const numbered = number == 1 ? NULL : claim_of(targets, path);
    is_taken = numbered && *numbered;
    if (numbered && !is_taken) {
      *numbered = 1;
    }
  }
  free(plain);
  free(stem);
  return path;
}

static bool set_path(Target* target, const char* path) {
  return snprintf(target->path, sizeof target->path, "%s", path) < (int)sizeof target->path ||
         report(path, "%s", strerror(ENAMETOOLONG));
}

static bool choose(Targets* targets, const Input* input, OutputKind kind, Target* target) {
  target->is_in_folder = goes_in_folder(targets->options, kind);
  if (!target->is_in_folder) {
    return set_path(target, targets->options->outputs[kind]);
  }
  char* const path = claim_in_folder(targets, input, kind);
  // A song's cover and its MIDI have its name. Release 1.0 did not sign its pictures, but neither
  // did it search folders.
  const bool spares_others = input->below || kind != OUTPUT_PNG;
  const bool is_usable = path && (is_device(path) || claim_behind_link(targets, path)) &&
                         check_content(targets, path, kind, spares_others) &&
                         set_path(target, path);
  free(path);
  return is_usable;
}

bool targets_choose(Targets* targets, const Input* input, Target chosen[OUTPUT_KIND_COUNT]) {
  bool is_usable = true;
  for (OutputKind kind = 0; kind < OUTPUT_KIND_COUNT; ++kind) {
    chosen[kind].path[0] = '\0';
    if (is_usable && targets->options->outputs[kind] && !is_shared(targets->options, kind)) {
      is_usable = choose(targets, input, kind, &chosen[kind]);
    }
  }
  return is_usable;
}

bool target_make_folders(const Target* target) {
  char* const path = formatted("%s", target->path);
  bool is_made = true;
  for (char* slash = path;
       target->is_in_folder && is_made && *slash && (slash = strchr(slash + 1, '/'));) {
    *slash = '\0';
    is_made = mkdir(path, 0777) == 0 || errno == EEXIST || report_errno(path);
    *slash = '/';
  }
  free(path);
  return is_made;
}
