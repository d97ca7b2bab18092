#include "cli/batch.h"

#include "cli/analysis.h"
#include "cli/bundle.h"
#include "cli/hosted.h"
#include "cli/output/output_file.h"
#include "cli/output/targets.h"
#include "cli/report.h"

#include <stdlib.h>
#include <string.h>

/// For a file of no bytes, and for an instance that never runs.
enum { ANY_SAMPLE_RATE = 48000 };

typedef struct {
  const Options* options;
  Host* host;
  Targets* targets;
  bool has_printed;
} Batch;

static bool choose_channels(const Options* options, Summary* summary) {
  const char* const name = input_name(summary->file);
  const unsigned in_file = summary->format.channels;
  if (options->channel > in_file && in_file > 0) {
    return report(name, "--channel %u: it has only %u", options->channel, in_file);
  }
  summary->first_channel = options->channel ? options->channel - 1 : 0;
  summary->channel_count = options->channel || in_file < 2 ? 1 : 2;
  summary->source =
      summary->channel_count == 2 ? (Source)options->controls[PORT_SOURCE] : SOURCE_BOTH;
  if (in_file > 2 && !options->channel && options->summary == SUMMARY_NONE) {
    report(name, "analysing channels 1 and 2 of %u; --channel N picks another", in_file);
  }
  return true;
}

static bool analyse_decoded(Batch* batch, Decoder* decoder, Summary* summary) {
  const Options* const options = batch->options;
  const char* const name = input_name(summary->file);
  summary->format = *decoder_format(decoder);
  const unsigned rate = summary->format.channels ? summary->format.sample_rate : ANY_SAMPLE_RATE;
  if (rate < MIN_SAMPLE_RATE || rate > MAX_SAMPLE_RATE) {
    return report(name, "its sample rate, %u Hz, is not within %d to %d Hz", rate, MIN_SAMPLE_RATE,
                  MAX_SAMPLE_RATE);
  }
  if (!choose_channels(options, summary) ||
      !targets_choose(batch->targets, summary->file, summary->outputs)) {
    return false;
  }
  const OutputSubject subject = {basename(name), rate, analysis_hop(options, &summary->format),
                                 summary->format.stated_seconds};
  Outputs* const outputs = outputs_open(options, summary->outputs, &subject);
  const bool done = outputs && analyse(batch->host, options, decoder, rate, outputs, summary) &&
                    outputs_commit(outputs, summary->samples);
  outputs_free(outputs);
  return done;
}

static void print_summary(Batch* batch, const Summary* summary) {
  if (batch->options->summary == SUMMARY_JSON) {
    summary_print_json(stdout, summary, batch->options);
  } else if (batch->options->summary == SUMMARY_TEXT) {
    fputs(batch->has_printed ? "\n" : "", stdout);
    summary_print_text(stdout, summary, batch->options);
  }
  batch->has_printed = true;
}

static bool analyse_file(Batch* batch, const char* path) {
  Decoder* const decoder = decoder_open(path);
  if (!decoder) {
    return false;
  }
  Summary summary = {.file = path,
                     .pitch_stats = pitch_stats_new(batch->options->controls[PORT_TUNING])};
  bool done = analyse_decoded(batch, decoder, &summary);
  if (done) {
    print_summary(batch, &summary);
    done = flush_standard_output();
  }
  for (OutputKind kind = 0; kind < OUTPUT_KIND_COUNT; ++kind) {
    free(summary.outputs[kind]);
  }
  pitch_stats_free(summary.pitch_stats);
  decoder_free(decoder);
  return done;
}

bool batch_run(const Options* options) {
  Batch batch = {.options = options, .host = bundle_open()};
  if (!batch.host) {
    return false;
  }
  output_files_guard();
  batch.targets = targets_new(options);
  // The plugin closes Vulkan with its last instance, and opening it takes longer than most files.
  const HostedOptions idle = {.channels = 1, .sample_rate = ANY_SAMPLE_RATE};
  Hosted* const keeper = options->file_count > 1 ? hosted_new(batch.host, &idle) : NULL;
  bool all_done = true;
  for (size_t i = 0; i < options->file_count; ++i) {
    all_done &= analyse_file(&batch, options->files[i]);
  }
  hosted_free(keeper);
  targets_free(batch.targets);
  host_free(batch.host);
  return all_done;
}
