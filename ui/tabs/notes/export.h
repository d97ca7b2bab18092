// Saves the transcript as a MIDI file.
#pragma once

#include "ui/tabs/notes/transcript.h"

/// Notes that were played to a rolling song lie at its time, with a later pass in place of an
/// earlier one where they overlap. Others count from the first. The newest note says which kind is
/// saved. Writes room for all of the transcript's, and returns how many.
size_t export_place_notes(const Transcript* transcript, TimedNote* placed);

/// Makes a new file in the user's Music folder, or else their home folder. Says where, or why not.
Line export_midi(const Transcript* transcript, const Model* model, bool* saved);
