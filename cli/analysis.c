#include "cli/analysis.h"

#include "cli/ensemble.h"
#include "cli/keeper.h"
#include "cli/output/outputs.h"
#include "cli/paths.h"
#include "cli/progress.h"
#include "cli/report.h"
#include "cli/settings.h"
#include "cli/summary/bandwidth.h"
#include "cli/summary/survey.h"
#include "cli/transcript.h"

#include <stdlib.h>

// Silence follows the file, to bring out what lags behind the input.
#define PITCH_FLUSH_SECONDS 0.125 ///< The bit meter's lag too
#define NOTE_FLUSH_SECONDS 0.3    ///< Until the last note is known
#define LONGEST_FLUSH_SECONDS                                                                      \
  2.0 ///< Until it has ended, and the lowest constant-Q point has rung out

typedef struct {
  const Options* options;
  Summary* summary;
  double sample_rate;
  double expected_seconds;
  uint32_t fft_size;
  Settings settings;
  int64_t played; ///< Samples, with the flush
  Outputs* outputs;
  Ensemble* ensemble;
  Bandwidth* bandwidth;
  Transcript* transcript;
} Analysis;

/// The file's own time at a position of the plugin.
static double seconds_at(const Analysis* analysis, int64_t position) {
  return (double)(analysis->summary->first_sample + position) / analysis->sample_rate;
}

static void take_frame(Analysis* analysis, const JoinedFrame* frame) {
  if (frame->position + analysis->fft_size > analysis->summary->samples) {
    return; // It reaches into the flush
  }
  if (analysis->bandwidth && frame->position % bandwidth_hop(analysis->fft_size) == 0) {
    bandwidth_add(analysis->bandwidth, frame->spectrum.magnitude_db);
  }
  outputs_add_frame(analysis->outputs, frame);
}

static void take_pitch(Analysis* analysis, const PitchMessage* pitch) {
  if (pitch->position < analysis->summary->samples) {
    pitch_stats_add(analysis->summary->pitch_stats, pitch->hz);
    outputs_add_pitch(analysis->outputs, pitch);
  }
}

/// Notes and chords end with the file at the latest.
static double seconds_within(const Analysis* analysis, int64_t position) {
  const int64_t samples = analysis->summary->samples;
  return seconds_at(analysis, position < 0 ? 0 : position < samples ? position : samples);
}

static void take_note(Analysis* analysis, const NoteMessage* note) {
  const double end = note->end == MESSAGE_ABSENT ? INFINITY : seconds_within(analysis, note->end);
  transcript_add(
      analysis->transcript, note->id,
      (TimedNote){seconds_within(analysis, note->position), end, note->note, note->velocity});
}

/// The flush is too light to tell what did the file's work, unless nothing else was done.
static bool names_back_end(const Analysis* analysis) {
  return analysis->played <= analysis->summary->samples ||
         analysis->summary->backend == BACKEND_AUTO;
}

static void take_finding(Analysis* analysis, const Finding* finding) {
  Summary* const summary = analysis->summary;
  const Message* const message = &finding->message;
  if (message->type == MESSAGE_SPECTRUM) {
    take_frame(analysis, &finding->frame);
  } else if (message->type == MESSAGE_CONSTANT_Q) {
    outputs_add_constant_q(analysis->outputs, &message->constant_q,
                           ensemble_read(analysis->ensemble, PORT_LEVEL));
  } else if (message->type == MESSAGE_PITCH) {
    take_pitch(analysis, &message->pitch);
  } else if (message->type == MESSAGE_NOTE) {
    take_note(analysis, &message->note);
  } else if (message->type == MESSAGE_CHORD && message->chord.position < summary->samples) {
    outputs_add_chord(analysis->outputs, seconds_within(analysis, message->chord.position),
                      message->chord.name);
  } else if (message->type == MESSAGE_STATUS && names_back_end(analysis)) {
    snprintf(summary->device, sizeof summary->device, "%s", message->status.device);
    snprintf(summary->cpu_reason, sizeof summary->cpu_reason, "%s", message->status.reason);
  }
}

/// `now_seconds` is infinite at the end.
static void pass_on_notes(Analysis* analysis, double now_seconds) {
  for (TimedNote note; transcript_take(analysis->transcript, now_seconds, &note);) {
    note.end_seconds = fmin(note.end_seconds, seconds_at(analysis, analysis->summary->samples));
    if (note.end_seconds > note.onset_seconds) {
      heard_notes_add(&analysis->summary->heard_notes, &note);
      outputs_add_note(analysis->outputs, &note);
    }
  }
}

static bool run(Analysis* analysis, const Block* block) {
  Summary* const summary = analysis->summary;
  ensemble_run(analysis->ensemble, block);
  analysis->played += block->length;
  for (Finding finding; ensemble_next(analysis->ensemble, &finding);) {
    take_finding(analysis, &finding);
  }
  pass_on_notes(analysis, seconds_at(analysis, analysis->played));
  // At the same places, however a pipe was split up.
  if (analysis->played % analysis->settings.block_samples == 0 ||
      analysis->played > summary->samples) {
    summary->bits = fmaxf(summary->bits, ensemble_read(analysis->ensemble, PORT_BITS));
  }
  if (names_back_end(analysis)) {
    summary->backend = (BackendChoice)ensemble_read(analysis->ensemble, PORT_ACTIVE_BACKEND);
  }
  if (summary->backend == BACKEND_CPU &&
      analysis->options->controls[PORT_BACKEND] == BACKEND_VULKAN) {
    return report(input_name(summary->file), "--backend vulkan: %s", summary->cpu_reason);
  }
  return ensemble_read(analysis->ensemble, PORT_DROPPED) == 0 ||
         report(input_name(summary->file), "the plugin dropped frames");
}

static bool play(Analysis* analysis, Decoder* decoder) {
  Summary* const summary = analysis->summary;
  const uint32_t block_samples = analysis->settings.block_samples;
  const bool is_live = decoder_is_live(decoder);
  Survey* const survey =
      analysis->options->summary == SUMMARY_NONE || !summary->format.channels
          ? NULL
          : survey_new(summary, analysis->options->measures_loudness, block_samples);
  const BlockPlan plan = {summary->channels, block_samples, survey ? survey_add : NULL, survey};
  BlockReader* const reader = block_reader_new(decoder, &plan);
  bool is_played = true;
  for (const Block* block = NULL; is_played && (block = block_reader_next(reader))->length > 0;) {
    progress_within_file(summary_seconds(summary), analysis->expected_seconds);
    summary->samples += block->length;
    is_played = run(analysis, block) && outputs_check(analysis->outputs, is_live);
  }
  block_reader_free(reader);
  survey_finish(survey);
  return is_played && decoder_finish(decoder);
}

/// A frame's worth of silence makes sure that even the shortest file gives a back end work.
static bool flush(Analysis* analysis) {
  const float* const controls = analysis->settings.controls;
  const double least_seconds = controls[PORT_SEND_CONSTANT_Q] != 0 ? LONGEST_FLUSH_SECONDS
                               : controls[PORT_SEND_NOTES] != 0    ? NOTE_FLUSH_SECONDS
                                                                   : PITCH_FLUSH_SECONDS;
  const int64_t least = (int64_t)fmax(least_seconds * analysis->sample_rate, analysis->fft_size);
  const int64_t most = (int64_t)(LONGEST_FLUSH_SECONDS * analysis->sample_rate);
  Block silence = {.length = (uint32_t)fmin(analysis->settings.block_samples,
                                            ceil(PITCH_FLUSH_SECONDS * analysis->sample_rate))};
  float* const zeros = or_exit(calloc(silence.length, sizeof *zeros));
  for (unsigned channel = 0; channel < analysis->summary->channels.count; ++channel) {
    silence.planes[channel] = zeros;
  }
  bool is_flushed = true;
  for (int64_t done = 0;
       is_flushed &&
       (done < least || (done < most && transcript_is_sounding(analysis->transcript)));
       done += silence.length) {
    is_flushed = run(analysis, &silence);
  }
  free(zeros);
  pass_on_notes(analysis, INFINITY);
  return is_flushed;
}

static bool play_to_end(Analysis* analysis, Decoder* decoder) {
  const Options* const options = analysis->options;
  Summary* const summary = analysis->summary;
  if (options->summary != SUMMARY_NONE) {
    analysis->bandwidth =
        bandwidth_new(analysis->fft_size, (TaperShape)options->controls[PORT_TAPER]);
  }
  analysis->transcript = transcript_new(options->controls[PORT_POLYPHONY] != 0);
  const bool is_done = play(analysis, decoder) && flush(analysis);
  if (summary->samples >= analysis->fft_size) {
    summary->frames =
        (summary->samples - analysis->fft_size) / (int64_t)options->controls[PORT_HOP] + 1;
  }
  if (analysis->bandwidth) {
    summary->reach = bandwidth_read(analysis->bandwidth, analysis->sample_rate, summary->bits);
  }
  bandwidth_free(analysis->bandwidth);
  transcript_free(analysis->transcript);
  return is_done && outputs_commit(analysis->outputs, summary->samples);
}

/// 0 if unknown.
static double expected_seconds(const Options* options, const AudioFormat* format) {
  const double end =
      format->stated_seconds > 0 ? fmin(format->stated_seconds, options->end_seconds) : 0;
  return fmax(end - options->start_seconds, 0);
}

bool analyse(const Host* host, const Options* options, Decoder* decoder, Comparison* shared,
             Summary* summary) {
  const char* const name = input_name(summary->file);
  Analysis analysis = {
      .options = options,
      .summary = summary,
      .sample_rate = summary->format.channels ? summary->format.sample_rate : ANY_SAMPLE_RATE,
      .expected_seconds = expected_seconds(options, &summary->format),
      .fft_size = (uint32_t)options->controls[PORT_FFT_SIZE],
  };
  analysis.settings = settings_for(options, analysis.sample_rate, analysis.expected_seconds);
  const Subject subject = {
      .name = name,
      .sample_rate = analysis.sample_rate,
      .first_sample = summary->first_sample,
      .expected_seconds = analysis.expected_seconds,
      .fft_size = analysis.fft_size,
      .hop_samples = (uint32_t)analysis.settings.controls[PORT_HOP],
      .resolution = (uint32_t)options->controls[PORT_RESOLUTION],
      .tuning_hz = options->controls[PORT_TUNING],
      .is_polyphonic = options->controls[PORT_POLYPHONY] != 0,
  };
  analysis.outputs = outputs_open(summary->outputs, &subject, &options->picture, shared);
  if (!analysis.outputs) {
    return false;
  }
  analysis.ensemble = ensemble_new(host, summary->channels.count, analysis.sample_rate,
                                   analysis.settings.controls, analysis.settings.block_samples);
  const bool is_done = analysis.ensemble ? play_to_end(&analysis, decoder)
                                         : report(name, "the plugin did not start");
  if (analysis.ensemble) {
    ensemble_free(analysis.ensemble);
  }
  outputs_free(analysis.outputs);
  return is_done;
}
