// Chooses the paths of each input's outputs, so that none replaces audio or another output.
#pragma once

#include "cli/input/walk.h"
#include "cli/options.h"

#include <limits.h>

typedef struct {
  char path[PATH_MAX]; ///< Empty if the output is not wanted
  bool is_in_folder;   ///< The folders on its way may have to be made
} Target;

typedef struct Targets Targets;

/// `options` must outlive it. Reports why not and returns NULL if an output cannot be used at all.
Targets* targets_new(const Options* options);
void targets_free(Targets* targets);

/// Whether all the inputs go into one picture, which is then no input's own output.
bool targets_share_picture(const Options* options);

/// Reports why not and returns false if a path cannot be used. It changes nothing on disk.
bool targets_choose(Targets* targets, const Input* input, Target chosen[OUTPUT_KIND_COUNT]);

/// Reports why not and returns false if they cannot be made.
bool target_make_folders(const Target* target);
