// The files that the command can write about an input.
#pragma once

typedef enum {
  OUTPUT_PNG,
  OUTPUT_CSV,
  OUTPUT_NPY,
  OUTPUT_NOTES,
  OUTPUT_MIDI,
  OUTPUT_LABELS,
  OUTPUT_CHORDS,
  OUTPUT_KIND_COUNT,
} OutputKind;

typedef struct {
  const char* option;
  const char* extension; ///< In a folder
  const char* json_key;
} OutputNames;

extern const OutputNames OUTPUT_NAMES[OUTPUT_KIND_COUNT];
