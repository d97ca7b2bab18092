// The notes of one voice, cut from its pitch.
#include "plugin/notes/velocity.h"
#include "plugin/notes/voice.h"
#include "plugin/stages/pitch.h"

/// A bend is sent every 10 ms, which is smooth and leaves a MIDI cable nine tenths free.
enum { GLIDE_STEPS = 2 };

typedef struct {
  Voice voice;
  bool is_running;
  int64_t next_step;
  int32_t id; ///< Of the newest note
} Notes;

static int64_t position_of(const StageContext* context, int64_t step) {
  return llround((double)(step * PITCH_STEP) * context->plan.sample_rate / PITCH_RATE);
}

/// It was known when the newest step's audio had come.
static void send(const Notes* notes, StageContext* context, const Message* message) {
  stage_send_known_at(context, message,
                      position_of(context, notes->next_step - 1 + PITCH_AHEAD / PITCH_STEP));
}

static void send_note(const Notes* notes, StageContext* context, const CutNote* note,
                      bool has_ended) {
  send(notes, context,
       &(Message){MESSAGE_NOTE,
                  .note = {notes->id, position_of(context, note->onset),
                           has_ended ? position_of(context, note->end) : MESSAGE_ABSENT,
                           note->pitch, velocity_of_level(note->level_db)}});
}

static void send_cut(Notes* notes, StageContext* context, Cut cut) {
  if (cut.ended) {
    send_note(notes, context, &notes->voice.cutter.previous, true);
  }
  if (cut.began) {
    notes->id = notes->id % INT32_MAX + 1;
    send_note(notes, context, &notes->voice.cutter.note, false);
  }
}

static void stop(Notes* notes, StageContext* context) {
  if (notes->is_running) {
    send_cut(notes, context, cutter_stop(&notes->voice.cutter));
  }
  notes->is_running = false;
}

static void reset(void* state, StageContext* context, ResetReason reason) {
  Notes* const notes = state;
  if (reason == RESET_ACTIVATED) {
    notes->is_running = false;
  } else if (reason != RESET_SETTINGS) {
    stop(notes, context);
  }
}

static void follow(Notes* notes, StageContext* context, const PitchEstimate* estimate,
                   const VoiceSettings* settings) {
  send_cut(notes, context, voice_follow(&notes->voice, estimate, settings));
  const Cutter* const cutter = &notes->voice.cutter;
  // Far from the note, the pitch is a slip of the tracker's or belongs to the next one.
  if (context->plan.settings.send_midi && cutter->is_sounding &&
      cutter->last_heard == estimate->index && estimate->index % GLIDE_STEPS == 0) {
    const float pitch = trail_at(&notes->voice.trail, estimate->index)->pitch;
    send(notes, context,
         &(Message){MESSAGE_GLIDE, .glide = {notes->id, cutter->note.pitch, pitch}});
  }
}

static void deliver(void* state, StageContext* context, const Turn* turn) {
  (void)turn;
  Notes* const notes = state;
  const Settings* const chosen = &context->plan.settings;
  const VoiceSettings settings = {context->plan.channel_count, chosen->tuning_hz,
                                  chosen->pitch_limits, chosen->fast_notes};
  const PitchTrack* const track = pitch_track(context);
  const PitchEstimate* estimate = track->estimates;
  for (uint32_t i = 0; i < track->step_count; ++i) {
    const PitchStep* const step = &track->steps[i];
    if (!notes->is_running || step->index != notes->next_step) {
      stop(notes, context);
      voice_reset(&notes->voice, step->index);
      notes->is_running = true;
    }
    notes->next_step = step->index + 1;
    send_cut(notes, context, voice_hear(&notes->voice, step, &settings));
    // In the order in which they were found, so that turns of any length give the same notes.
    for (; estimate < &track->estimates[track->count] && estimate->settled_at <= step->index;
         ++estimate) {
      follow(notes, context, estimate, &settings);
    }
  }
}

const Stage NOTES_STAGE = {
    .reads = BIT(STAGE_PITCH), .state_size = sizeof(Notes), .reset = reset, .deliver = deliver};
