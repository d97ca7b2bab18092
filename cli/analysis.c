#include "cli/analysis.h"

#include "cli/frame_joiner.h"
#include "cli/hosted.h"
#include "cli/input/block_reader.h"
#include "cli/report.h"
#include "cli/stats/bandwidth.h"

#include <math.h>
#include <stdlib.h>

enum {
  /// Every run hands over to the plugin's thread and back, so blocks are long.
  MAX_BLOCK_SAMPLES = 16384,
  /// Yet their frames should still be in the cache when they are read.
  BLOCK_FRAME_BYTES = 1 << 19,
  /// A block's frames, one more of the largest, and its pitch estimates, with room to spare.
  NOTIFY_BYTES = 1 << 21,
  /// More frames than this for each pixel of a picture's width do not show.
  FRAMES_PER_PIXEL = 4,
};

/// The `bits` port covers about a second, and is read after each block.
#define MAX_BLOCK_SECONDS 0.5
/// Longer than the pitch track and the bit meter lag behind the input.
#define FLUSH_SECONDS 0.125

typedef struct {
  const Options* options;
  const Uris* uris;
  Outputs* outputs;
  Summary* summary;
  double sample_rate;
  uint32_t fft_size;
  uint32_t block_samples;
  Hosted* plugin;
  FrameJoiner* joiner;
  Bandwidth* bandwidth;
} Analysis;

static bool wants_every_frame(const Options* options) {
  return options->outputs[OUTPUT_PNG] || options->outputs[OUTPUT_NPY];
}

static SpectrumDetail spectrum_detail(const Options* options) {
  if (options->outputs[OUTPUT_PNG] && options->view != VIEW_MODE_MAGNITUDE) {
    return options->view == VIEW_MODE_SHARP ? SPECTRUM_REASSIGNED : SPECTRUM_PHASE;
  }
  return wants_every_frame(options) || options->summary != SUMMARY_NONE ? SPECTRUM_MAGNITUDE
                                                                        : SPECTRUM_OFF;
}

/// Frames that overlap add little to the average spectrum that the bandwidth is read from.
static uint32_t bandwidth_hop(uint32_t fft_size) {
  return (uint32_t)fminf((float)fft_size, PORTS[PORT_HOP].range.maximum);
}

uint32_t analysis_hop(const Options* options, const AudioFormat* format) {
  const uint32_t fft_size = (uint32_t)options->controls[PORT_FFT_SIZE];
  uint32_t hop = (uint32_t)options->controls[PORT_HOP];
  if (!wants_every_frame(options)) {
    return bandwidth_hop(fft_size);
  }
  if (!options->hop_is_given && !options->outputs[OUTPUT_NPY]) {
    // Frames still overlap by half, so that no click falls between two.
    const double pixel_samples = format->stated_seconds * format->sample_rate / options->width;
    while (2 * hop <= bandwidth_hop(fft_size / 2) && 2 * hop * FRAMES_PER_PIXEL <= pixel_samples) {
      hop *= 2;
    }
  }
  return hop;
}

static void configure(Analysis* analysis) {
  const Options* const options = analysis->options;
  Hosted* const plugin = analysis->plugin;
  for (Port port = 0; port < PORT_COUNT; ++port) {
    hosted_set(plugin, port, options->controls[port]);
  }
  const SpectrumDetail detail = spectrum_detail(options);
  hosted_set(plugin, PORT_FREEWHEEL, 1);
  hosted_set(plugin, PORT_SEND_PITCH, 1);
  hosted_set(plugin, PORT_SEND_SPECTRUM, (float)detail);
  hosted_set(plugin, PORT_HOP, (float)analysis_hop(options, &analysis->summary->format));

  const double planes = detail == SPECTRUM_REASSIGNED ? 4 : detail == SPECTRUM_PHASE ? 2 : 1;
  const double frames = BLOCK_FRAME_BYTES / (planes * sizeof(float) * analysis->fft_size / 2);
  analysis->block_samples =
      (uint32_t)fmin(fmin(MAX_BLOCK_SAMPLES, MAX_BLOCK_SECONDS * analysis->sample_rate),
                     frames * hosted_get(plugin, PORT_HOP));
}

static bool take_frame(Analysis* analysis, const JoinedFrame* frame) {
  if (frame->position + analysis->fft_size > analysis->summary->samples) {
    return true; // It reaches into the flush
  }
  if (frame->position % bandwidth_hop(analysis->fft_size) == 0) {
    bandwidth_add(analysis->bandwidth, frame->spectrum.magnitude_db);
  }
  return outputs_add_frame(analysis->outputs, frame);
}

static bool take_pitch(Analysis* analysis, const MessageReader* message) {
  int64_t position = 0;
  float pitch_hz = 0;
  float clarity = 0;
  if (!message_long(message, analysis->uris->hs_position, &position) ||
      !message_float(message, analysis->uris->hs_frequency, &pitch_hz) ||
      !message_float(message, analysis->uris->hs_clarity, &clarity) ||
      position >= analysis->summary->samples) {
    return true;
  }
  pitch_stats_add(analysis->summary->pitch_stats, (double)position / analysis->sample_rate,
                  pitch_hz);
  return outputs_add_pitch(analysis->outputs, position, pitch_hz, clarity);
}

static void take_status(Analysis* analysis, const MessageReader* message) {
  Summary* const summary = analysis->summary;
  const char* const device = message_string(message, analysis->uris->hs_device);
  const char* const reason = message_string(message, analysis->uris->hs_reason);
  snprintf(summary->device, sizeof summary->device, "%s", device ? device : "");
  snprintf(summary->cpu_reason, sizeof summary->cpu_reason, "%s", reason ? reason : "");
}

static bool take_messages(Analysis* analysis) {
  bool taken = true;
  MessageReader message;
  JoinedFrame frame;
  while (taken && hosted_next_message(analysis->plugin, &message)) {
    if (message.type == analysis->uris->hs_Pitch) {
      taken = take_pitch(analysis, &message);
    } else if (message.type == analysis->uris->hs_Status) {
      take_status(analysis, &message);
    } else if (frame_joiner_add(analysis->joiner, &message, &frame)) {
      taken = take_frame(analysis, &frame);
    }
  }
  return taken;
}

static bool run(Analysis* analysis, const HostedBlock* block) {
  Summary* const summary = analysis->summary;
  hosted_run(analysis->plugin, block);
  if (!take_messages(analysis)) {
    return false;
  }
  summary->bits = fmaxf(summary->bits, hosted_get(analysis->plugin, PORT_BITS));
  summary->backend = (BackendChoice)hosted_get(analysis->plugin, PORT_ACTIVE_BACKEND);
  if (summary->backend == BACKEND_CPU &&
      analysis->options->controls[PORT_BACKEND] == BACKEND_VULKAN) {
    return report(input_name(summary->file), "--backend vulkan: %s", summary->cpu_reason);
  }
  return hosted_get(analysis->plugin, PORT_DROPPED) == 0 ||
         report(input_name(summary->file), "the plugin dropped frames");
}

static bool play(Analysis* analysis, Decoder* decoder) {
  Summary* const summary = analysis->summary;
  const BlockPlan plan = {
      .first_channel = summary->first_channel,
      .channel_count = summary->channel_count,
      .source = summary->source,
      .block_samples = analysis->block_samples,
      .stats = analysis->options->summary == SUMMARY_NONE ? NULL : &summary->sample_stats,
  };
  BlockReader* const reader = block_reader_new(decoder, &plan);
  bool played = true;
  for (HostedBlock block; played && (block = block_reader_next(reader)).length > 0;) {
    report_progress(summary_seconds(summary), summary->format.stated_seconds);
    summary->samples += block.length;
    played = run(analysis, &block);
  }
  block_reader_free(reader);
  report_progress_end();
  return played && decoder_finish(decoder);
}

/// Silence brings out the end of the pitch track. A frame's worth of it makes sure that even the
/// shortest file gives a back end something to do.
static bool flush(Analysis* analysis) {
  float* const silence = or_exit(calloc(analysis->block_samples, sizeof *silence));
  const double wanted = fmax(FLUSH_SECONDS * analysis->sample_rate, analysis->fft_size);
  bool flushed = true;
  for (uint32_t left = (uint32_t)wanted; left > 0 && flushed;) {
    const uint32_t length = left < analysis->block_samples ? left : analysis->block_samples;
    flushed = run(analysis, &(HostedBlock){{silence, silence}, {silence, silence}, length});
    left -= length;
  }
  free(silence);
  return flushed;
}

bool analyse(const Host* host, const Options* options, Decoder* decoder, double sample_rate,
             Outputs* outputs, Summary* summary) {
  const uint32_t fft_size = (uint32_t)options->controls[PORT_FFT_SIZE];
  const HostedOptions wanted = {summary->channel_count, sample_rate, .notify_bytes = NOTIFY_BYTES};
  Hosted* const plugin = hosted_new(host, &wanted);
  if (!plugin) {
    return report(input_name(summary->file), "the plugin did not start");
  }
  Analysis analysis = {
      .options = options,
      .uris = host_uris(host),
      .outputs = outputs,
      .summary = summary,
      .sample_rate = sample_rate,
      .fft_size = fft_size,
      .plugin = plugin,
      .joiner = or_exit(frame_joiner_new()),
      .bandwidth = bandwidth_new(fft_size, (TaperShape)options->controls[PORT_TAPER]),
  };
  configure(&analysis);
  const bool done = play(&analysis, decoder) && flush(&analysis);
  if (summary->samples >= fft_size) {
    summary->frames = (summary->samples - fft_size) / (int64_t)options->controls[PORT_HOP] + 1;
    summary->bandwidth_hz = bandwidth_hz(analysis.bandwidth, sample_rate, summary->bits);
  }
  bandwidth_free(analysis.bandwidth);
  frame_joiner_free(analysis.joiner);
  hosted_free(plugin);
  return done;
}
