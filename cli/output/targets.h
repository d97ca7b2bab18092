// Chooses the paths of each file's outputs, so that none replaces an input or another output.
#pragma once

#include "cli/options.h"

typedef struct Targets Targets;

/// `options` must outlive it.
Targets* targets_new(const Options* options);
void targets_free(Targets* targets);

/// Sets each path, for free(), or NULL where that output is not wanted. Makes a missing folder.
/// Reports why not and returns false if a path cannot be used.
bool targets_choose(Targets* targets, const char* input, char* paths[OUTPUT_KIND_COUNT]);
