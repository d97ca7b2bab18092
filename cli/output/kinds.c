#include "cli/output/kinds.h"

const OutputNames OUTPUT_NAMES[OUTPUT_KIND_COUNT] = {
    [OUTPUT_PNG] = {"png", "png", "png"},
    [OUTPUT_CSV] = {"csv", "csv", "csv"},
    [OUTPUT_NPY] = {"npy", "npy", "npy"},
    [OUTPUT_NOTES] = {"notes", "notes.csv", "notes_csv"},
    [OUTPUT_MIDI] = {"midi", "mid", "midi"},
    [OUTPUT_LABELS] = {"labels", "labels.txt", "labels"},
    [OUTPUT_CHORDS] = {"chords", "chords.csv", "chords_csv"},
};
