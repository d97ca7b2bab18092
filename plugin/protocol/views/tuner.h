// The saved settings of the Tuner tab. Their values are saved, so new choices go last.
#pragma once

typedef enum {
  STRINGS_NONE, ///< Every note: a chromatic tuner
  STRINGS_OWN,
  STRINGS_GUITAR,
  STRINGS_DROP_D,
  STRINGS_DADGAD,
  STRINGS_OPEN_G,
  STRINGS_SEVEN,
  STRINGS_BASS,
  STRINGS_FIVE_STRING_BASS,
  STRINGS_UKULELE,
  STRINGS_VIOLIN,
  STRINGS_VIOLA,
  STRINGS_CELLO,
  STRINGS_DOUBLE_BASS,
  STRINGS_MANDOLIN,
  STRINGS_COUNT,
} StringsChoice;

typedef enum {
  TEMPERAMENT_EQUAL,
  TEMPERAMENT_JUST,
  TEMPERAMENT_PYTHAGOREAN,
  TEMPERAMENT_MEANTONE,
  TEMPERAMENT_WERCKMEISTER,
  TEMPERAMENT_VALLOTTI,
} Temperament;

typedef enum { NAMES_SHARPS, NAMES_FLATS, NAMES_SOLFEGE } NoteNames;

// clang-format off
#define TUNER_VIEW_SETTINGS(X) \
  X(VIEW_STRINGS,     "viewStrings",     "Strings",       INTEGER, 0, STRINGS_COUNT - 1, 0) \
  X(VIEW_STRING_LOCK, "viewStringLock",  "Locked string", INTEGER, 0, 8, 0) \
  X(VIEW_CAPO,        "viewCapo",        "Capo",          INTEGER, 0, 12, 0) \
  X(VIEW_TRANSPOSE,   "viewTranspose",   "Written pitch", INTEGER, -12, 24, 0) \
  X(VIEW_TEMPERAMENT, "viewTemperament", "Temperament",   INTEGER, 0, TEMPERAMENT_VALLOTTI, 0) \
  X(VIEW_ROOT,        "viewRoot",        "Root",          INTEGER, 0, 11, 0) \
  X(VIEW_NOTE_NAMES,  "viewNoteNames",   "Note names",    INTEGER, 0, NAMES_SOLFEGE, 0)
// clang-format on
