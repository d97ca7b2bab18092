// The files that are written about one input, as far as they were asked for.
#pragma once

#include "cli/frame_joiner.h"
#include "cli/output/comparison.h"
#include "cli/output/kinds.h"
#include "cli/output/picture_style.h"
#include "cli/output/subject.h"
#include "plugin/dsp/timed_note.h"
#include "plugin/protocol/messages.h"

typedef struct Outputs Outputs;

/// A NULL path leaves that output out. Reports why not and returns NULL if one cannot be written.
/// The long average goes to `shared`, unless that is NULL. What the arguments point to must outlive
/// it.
Outputs* outputs_open(const char* const paths[OUTPUT_KIND_COUNT], const Subject* subject,
                      const PictureStyle* style, Comparison* shared);

/// Removes what was not committed.
void outputs_free(Outputs* outputs);

// Each kind comes in order of time. Positions are the plugin's, and seconds are the file's.

void outputs_add_frame(Outputs* outputs, const JoinedFrame* frame);
/// `level_db` is the input's RMS level there.
void outputs_add_constant_q(Outputs* outputs, const ConstantQMessage* message, float level_db);
void outputs_add_pitch(Outputs* outputs, const PitchMessage* pitch);
void outputs_add_note(Outputs* outputs, const TimedNote* note);

/// One with the time of the last corrects that.
void outputs_add_chord(Outputs* outputs, double seconds, const char* name);

// These report a failed write and return false.

/// With `is_live`, what has been written also goes out now.
bool outputs_check(Outputs* outputs, bool is_live);
bool outputs_commit(Outputs* outputs, int64_t total_samples);
