// What a window holds: the model and each tab's state. Those of a closed window wait on a shelf in
// this library, for the next window on the same instance.
#pragma once

#include "ui/tabs/tabs.h"

/// Past either, what was shelved longest ago is freed.
enum { SHELF_MAX_COUNT = 16, SHELF_MAX_BYTES = 128 << 20 };

/// All zeros is none.
typedef struct {
  Model* model;
  void* states[TAB_COUNT];
} Contents;

/// False, with none, if out of memory.
bool contents_init(Contents* contents, Plugin plugin);

/// Both are [thread-safe]. The first takes them over, and frees them if their instance is unknown.
void contents_shelve(Contents* contents);

/// Swaps in what the shelf has for their instance, if anything, with the settings that they know.
bool contents_recall(Contents* contents);
