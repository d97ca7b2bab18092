// The references that the tab offers: pink noise, the project's own, and the rest of the library.
//
// One that is shown is always in the project, which so opens the same on any computer. Those of
// the project have numbers from 1, and pink noise has 0.
#pragma once

#include "ui/draw/labels.h"
#include "ui/draw/theme.h"
#include "ui/model/model.h"
#include "ui/tabs/spectrum/library.h"

enum { PINK_NOISE = 0, NO_REFERENCE = -1, REFERENCE_NUMBERS = 1 + MAX_REFERENCES };

typedef struct {
  uint32_t revision; ///< Of the attachment that it was read from
  bool filled;
  ReferenceFault fault;
  Reference reference;
} ShelfPlace;

/// All zeros is one that has not been read.
typedef struct {
  ShelfPlace places[REFERENCE_NUMBERS]; ///< That of pink noise stays empty
  Library library;
  Line notice; ///< How the last action went
  bool notice_is_warning;
} Shelf;

/// Follows the references that the project holds. True if one has changed.
bool shelf_sync(Shelf* shelf, const Model* model);

bool shelf_is_usable(const Shelf* shelf, int number);
bool shelf_shows(const Shelf* shelf, const Model* model, int number);

/// The shown reference that the difference curve is taken from, or NO_REFERENCE.
int shelf_compared(const Shelf* shelf, const Model* model);

/// The number of the project's reference with that key, or NO_REFERENCE.
int shelf_find(const Shelf* shelf, uint32_t key);

const char* shelf_name(const Shelf* shelf, int number);
Colour shelf_colour(int number);

/// A usable reference, smoothed over `octaves`, on the axis of `average` and as loud. Returns the
/// gain that took, in dB. While the average is empty, a reference is as it was kept.
float shelf_curve(const Shelf* shelf, int number, const Curve* average, double octaves,
                  Curve* curve);

/// Names the first reference that cannot be used, and why. Empty if there is none.
Line shelf_fault(const Shelf* shelf, bool with_library);

// Each of these may leave a notice.

/// Keeps a long average in the project and the library, under a name made from the instance's.
void shelf_keep(Shelf* shelf, Model* model, const Curve* average, double seconds);

/// Copies a reference of the library into the project, and shows it.
void shelf_fetch(Shelf* shelf, Model* model, const LibraryEntry* entry);

/// One that is newly shown is also compared with.
void shelf_show(Shelf* shelf, Model* model, int number, bool shown);

/// Renames it in the library too, which gets a copy if it has none.
void shelf_rename(Shelf* shelf, Model* model, int number, const char* name);

/// Takes it out of the project, and leaves the library alone.
void shelf_remove(Shelf* shelf, Model* model, int number);

void shelf_delete_from_library(Shelf* shelf, const LibraryEntry* entry);
