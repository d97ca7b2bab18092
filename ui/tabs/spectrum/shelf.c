#include "ui/tabs/spectrum/shelf.h"

#include "plugin/protocol/utf8.h"
#include "ui/draw/curve_plot.h"

#include <assert.h>
#include <string.h>
#include <time.h>

static_assert((int)REFERENCE_MAX_BYTES <= SMALL_ATTACHMENT_BYTES, "every reference can be saved");

#define COLOUR_PINK_NOISE 0xFFFF9EC8U

static Slot slot_of(int number) {
  return (Slot)(SLOT_FIRST_REFERENCE + number - 1);
}

bool shelf_sync(Shelf* shelf, const Model* model) {
  bool changed = false;
  for (int number = 1; number < REFERENCE_NUMBERS; ++number) {
    ShelfPlace* const place = &shelf->places[number];
    const Attachment* const saved = model_attachment(model, slot_of(number));
    if (saved->revision != place->revision) {
      place->revision = saved->revision;
      place->filled = saved->size > 0;
      place->fault = reference_decode(&place->reference, saved->bytes, saved->size);
      changed = true;
    }
  }
  return changed;
}

bool shelf_is_usable(const Shelf* shelf, int number) {
  const ShelfPlace* const place = &shelf->places[number];
  return number == PINK_NOISE || (place->filled && place->fault == REFERENCE_GOOD);
}

bool shelf_shows(const Shelf* shelf, const Model* model, int number) {
  return shelf_is_usable(shelf, number) &&
         (unsigned)model->view[VIEW_REFERENCES_SHOWN] >> number & 1;
}

int shelf_compared(const Shelf* shelf, const Model* model) {
  for (int step = 0; step < REFERENCE_NUMBERS; ++step) {
    const int number = ((int)model->view[VIEW_REFERENCE_COMPARED] + step) % REFERENCE_NUMBERS;
    if (shelf_shows(shelf, model, number)) {
      return number;
    }
  }
  return NO_REFERENCE;
}

int shelf_find(const Shelf* shelf, uint32_t key) {
  for (int number = 1; number < REFERENCE_NUMBERS; ++number) {
    if (shelf_is_usable(shelf, number) && shelf->places[number].reference.key == key) {
      return number;
    }
  }
  return NO_REFERENCE;
}

const char* shelf_name(const Shelf* shelf, int number) {
  return number == PINK_NOISE             ? "Pink noise"
         : shelf_is_usable(shelf, number) ? shelf->places[number].reference.name
                                          : "Unusable reference";
}

Colour shelf_colour(int number) {
  // Neither blue, as the live curve is, nor pink.
  static const uint8_t COLOURS[MAX_REFERENCES] = {0, 2, 5, 4, 7, 6, 9, 13};
  return number == PINK_NOISE ? COLOUR_PINK_NOISE : curve_colour(COLOURS[number - 1]);
}

float shelf_curve(const Shelf* shelf, int number, const Curve* average, double octaves,
                  Curve* curve) {
  const Curve* const kept = &shelf->places[number].reference.curve;
  float gain_db = 0;
  if (number == PINK_NOISE) {
    curve_pink(curve, &average->axis);
  } else {
    curve_convert(curve, average->axis.count > 0 ? &average->axis : &kept->axis, kept);
  }
  if (average->axis.count > 0) {
    gain_db = curve_match_loudness(curve, average);
  }
  curve_smooth(curve, octaves);
  return gain_db;
}

Line shelf_fault(const Shelf* shelf, bool with_library) {
  for (int number = 1; number < REFERENCE_NUMBERS; ++number) {
    const ShelfPlace* const place = &shelf->places[number];
    if (place->filled && place->fault != REFERENCE_GOOD) {
      return line_printf("Reference %d of this project %s.", number,
                         reference_fault_text(place->fault));
    }
  }
  for (size_t i = 0; with_library && i < shelf->library.count; ++i) {
    const LibraryEntry* const entry = &shelf->library.entries[i];
    if (entry->fault != REFERENCE_GOOD) {
      return line_printf("“%s” in your library %s.", entry->name,
                         reference_fault_text(entry->fault));
    }
  }
  return (Line){0};
}

static void warn(Shelf* shelf, Line notice) {
  shelf->notice = notice;
  shelf->notice_is_warning = true;
}

void shelf_show(Shelf* shelf, Model* model, int number, bool shown) {
  const unsigned others = (unsigned)model->view[VIEW_REFERENCES_SHOWN] & ~(1U << number);
  model_set_view(model, VIEW_REFERENCES_SHOWN, (float)(others | (unsigned)shown << number));
  if (shown) {
    model_set_view(model, VIEW_REFERENCE_COMPARED, (float)number);
  }
  shelf->notice = (Line){0};
}

/// An empty place, or else that of a hidden reference which the library also has.
static int spare_number(const Shelf* shelf, const Model* model) {
  int spare = NO_REFERENCE;
  for (int number = 1; number < REFERENCE_NUMBERS; ++number) {
    const ShelfPlace* const place = &shelf->places[number];
    if (!place->filled) {
      return number;
    }
    if (shelf_is_usable(shelf, number) && !shelf_shows(shelf, model, number) &&
        library_find(&shelf->library, place->reference.key)) {
      spare = number;
    }
  }
  return spare;
}

static void store(Shelf* shelf, Model* model, int number, const Reference* reference) {
  uint8_t bytes[REFERENCE_MAX_BYTES];
  model_set_attachment(model, slot_of(number), bytes, reference_encode(reference, bytes));
  shelf_sync(shelf, model);
}

static bool add_to_project(Shelf* shelf, Model* model, const Reference* reference) {
  const int number = spare_number(shelf, model);
  if (number == NO_REFERENCE) {
    warn(shelf, line_printf("A project holds %d references. Remove one to show “%s”, which is in "
                            "your library.",
                            MAX_REFERENCES, reference->name));
    return false;
  }
  store(shelf, model, number, reference);
  shelf_show(shelf, model, number, true);
  return true;
}

static bool is_name_taken(const Shelf* shelf, const char* name) {
  bool taken = false;
  for (int number = 0; number < REFERENCE_NUMBERS; ++number) {
    taken = taken || strcmp(shelf_name(shelf, number), name) == 0;
  }
  for (size_t i = 0; i < shelf->library.count; ++i) {
    taken = taken || strcmp(shelf->library.entries[i].name, name) == 0;
  }
  return taken;
}

/// "Hopscope 3" would mean nothing in a later project, so the day takes its place.
static Line unused_name(const Shelf* shelf, const char* track_name) {
  char stem[REFERENCE_NAME_BYTES - sizeof " (999)"];
  utf8_copy_printable(stem, sizeof stem, track_name);
  if (!stem[0] || strncmp(stem, "Hopscope ", strlen("Hopscope ")) == 0) {
    const time_t now = time(NULL);
    struct tm today = {0};
    localtime_r(&now, &today);
    strftime(stem, sizeof stem, "Kept %F", &today);
  }
  Line name = line_printf("%s", stem);
  for (int copy = 2; is_name_taken(shelf, name.text); ++copy) {
    name = line_printf("%s (%d)", stem, copy);
  }
  return name;
}

void shelf_keep(Shelf* shelf, Model* model, const Curve* average, double seconds) {
  if (average->axis.count == 0) {
    warn(shelf, line_printf("There is no average to keep yet. Play some sound first."));
    return;
  }
  library_refresh(&shelf->library);
  Reference reference;
  reference_make(&reference, unused_name(shelf, model->name).text, average, seconds);
  const int error = library_save(&shelf->library, &reference);
  const bool in_project = add_to_project(shelf, model, &reference);
  if (error) {
    warn(shelf, line_printf("%s Your library cannot be written: %s.",
                            in_project ? "Kept in this project only."
                                       : "Not kept, as the project is full.",
                            strerror(error)));
  } else if (in_project) {
    shelf->notice = line_printf("Kept as “%s”, in this project and your library.", reference.name);
    shelf->notice_is_warning = false;
  }
}

void shelf_fetch(Shelf* shelf, Model* model, const LibraryEntry* entry) {
  Reference reference;
  const ReferenceFault fault = library_load(entry, &reference);
  if (fault == REFERENCE_GOOD) {
    add_to_project(shelf, model, &reference);
  } else {
    warn(shelf, line_printf("“%s” in your library %s.", entry->name, reference_fault_text(fault)));
  }
}

void shelf_rename(Shelf* shelf, Model* model, int number, const char* name) {
  Reference reference = shelf->places[number].reference;
  utf8_copy_printable(reference.name, sizeof reference.name, name);
  store(shelf, model, number, &reference);
  const int error = library_save(&shelf->library, &reference);
  warn(shelf,
       error ? line_printf("Your library cannot be written: %s.", strerror(error)) : (Line){0});
}

void shelf_remove(Shelf* shelf, Model* model, int number) {
  shelf_show(shelf, model, number, false);
  model_set_attachment(model, slot_of(number), NULL, 0);
  shelf_sync(shelf, model);
}

void shelf_delete_from_library(Shelf* shelf, const LibraryEntry* entry) {
  const int error = library_delete(&shelf->library, entry);
  warn(shelf, error ? line_printf("It cannot be deleted from your library: %s.", strerror(error))
                    : (Line){0});
}
